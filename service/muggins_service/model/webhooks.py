"""What a webhook is told, and where one may point."""

import binascii
import secrets
from base64 import b64decode
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec

from .table import Table
from .times import rfc3339

_DEFAULT_PORTS = {"http": 80, "https": 443}


class Message(NamedTuple):
    id: str
    body: bytes


def message_about(table: Table, moment: int) -> Message:
    """Says whose turn it is or who won. It holds no cards, and not the seed either."""
    game, result = table.game, table.game.result
    data = {
        "game_id": table.id,
        "seq": game.seq,
        "phase": game.phase,
        "waiting_on": game.waiting_on,
        "scores": game.scores,
        "deadline": table.deadline and rfc3339(table.deadline.due),
        "winner": result and result.winner,
        "reason": result and result.reason,
    }
    kind = "game.finished" if result else "game.decision"
    body = msgspec.json.encode({"type": kind, "timestamp": rfc3339(moment), "data": data})
    return Message(f"msg_{secrets.token_hex(12)}", body)


def parse_url(text: str) -> str:
    url = text.strip()
    try:
        parts = urlsplit(url)
        usable = parts.scheme in _DEFAULT_PORTS and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not (usable and url.isascii() and url.isprintable() and " " not in url and len(url) <= 2000):
        raise ValueError("must be an http or https URL in ASCII, of at most 2000 characters")
    if "@" in parts.netloc:
        raise ValueError("must hold no user or password; check the signature instead")
    return url


def parse_secret(text: str) -> str:
    encoded = text.strip().removeprefix("whsec_")
    try:
        size = len(b64decode(encoded + "=" * (-len(encoded) % 4), validate=True))
    except (binascii.Error, ValueError):
        size = 0
    if not 16 <= size <= 64:
        raise ValueError(
            "must be whsec_ and then 16 to 64 random bytes in base64, "
            "as from: openssl rand -base64 32"
        )
    return f"whsec_{encoded}"


def address_of(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or _DEFAULT_PORTS[parts.scheme]


def is_allowed(url: str, hosts: tuple[str, ...]) -> bool:
    """A listed host allows any of its ports, unless it is listed with one."""
    host, port = address_of(url)
    written = f"[{host}]" if ":" in host else host
    return written in hosts or f"{written}:{port}" in hosts
