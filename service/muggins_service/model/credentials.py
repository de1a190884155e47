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


class Attempt(NamedTuple):
    """A request's `Idempotency-Key`, and a fingerprint of what it asked for."""

    key: str
    fingerprint: bytes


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
