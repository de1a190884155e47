"""Ids and secrets. Only digests of secrets are stored, so a dump of Redis opens no seat."""

import hmac
import re
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256

# Letters and digits alone, so that an id is never taken for a flag or split by a click.
_ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
_ID_LENGTH = 16
ID = re.compile(f"[A-Za-z0-9]{{{_ID_LENGTH}}}")


def digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()[:16]


def new_id() -> str:
    return _as_id(secrets.token_bytes(32))


def derived_id(secret: bytes, purpose: str) -> str:
    """An id that is the same each time, and that can't be guessed without the secret."""
    return _as_id(hmac.digest(secret, purpose.encode(), "sha256"))


def derived_secret(secret: bytes, purpose: str) -> str:
    return urlsafe_b64encode(hmac.digest(secret, purpose.encode(), "sha256")[:24]).decode()


def _as_id(material: bytes) -> str:
    number, letters = int.from_bytes(material), []
    for _ in range(_ID_LENGTH):
        number, index = divmod(number, len(_ID_LETTERS))
        letters.append(_ID_LETTERS[index])
    return "".join(letters)
