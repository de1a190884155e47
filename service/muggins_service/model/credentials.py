"""Ids and secrets. Only digests of secrets are stored, so a dump of Redis opens no seat."""

import hmac
import re
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import NamedTuple

_ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
_ID_LENGTH = 16
GAME_ID = re.compile(f"[A-Za-z0-9]{{{_ID_LENGTH}}}")
_PLAYER_KEY = re.compile("mgk_([0-9a-f]{32})_")


class Attempt(NamedTuple):
    """A request's `Idempotency-Key`, and a fingerprint of what it asked for."""

    key: str
    fingerprint: bytes


class Caller(NamedTuple):
    """Who asks: the holder of a seat's token, of its read-only ticket, or a registered player."""

    token: str | None = None
    ticket: str | None = None
    player_id: str | None = None


def digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()[:16]


def new_game_id() -> str:
    return _as_game_id(secrets.token_bytes(32))


def new_seed() -> str:
    return secrets.token_hex(32)


def secret_behind(attempt: Attempt | None) -> str:
    """What a request's credentials are made from, so that a repeat gets the same ones."""
    return attempt.key if attempt else secrets.token_hex(32)


def seat_token(secret: str, game_id: str, seat: int) -> str:
    return "mgt_" + _as_text(_derive(secret.encode(), f"token:{game_id}:{seat}"))


def seat_ticket(token_digest: bytes, game_id: str) -> str:
    return "mgr_" + _as_text(_derive(token_digest, f"ticket:{game_id}"))


def rematch_id(host_token_digest: bytes, game_id: str) -> str:
    """The same for every try, so that two can't make two games, and unknown to outsiders."""
    return _as_game_id(_derive(host_token_digest, f"rematch:{game_id}"))


def player_key(secret: str, player_id: str, salt: str) -> str:
    return f"mgk_{player_id}_{_as_text(_derive(secret.encode(), f'key:{player_id}:{salt}'))}"


def player_id_in(credential: str) -> str | None:
    """Whose key the credential claims to be, if it has the form of one."""
    found = _PLAYER_KEY.match(credential)
    return found and found[1]


def _derive(secret: bytes, purpose: str) -> bytes:
    return hmac.digest(secret, purpose.encode(), "sha256")


def _as_text(material: bytes) -> str:
    return urlsafe_b64encode(material[:24]).decode()


def _as_game_id(material: bytes) -> str:
    # Letters and digits alone, so that an id is never taken for a flag or split by a click.
    number, letters = int.from_bytes(material), []
    for _ in range(_ID_LENGTH):
        number, index = divmod(number, len(_ID_LETTERS))
        letters.append(_ID_LETTERS[index])
    return "".join(letters)
