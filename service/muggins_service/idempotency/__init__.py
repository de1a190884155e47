"""Knowing a repeat of a request by its `Idempotency-Key` header."""

import secrets
from typing import NamedTuple

from ..common.ids import digest
from ..common.problems import Problem
from ..common.times import DAY

REMEMBERED_FOR = DAY


class Idempotency(NamedTuple):
    """A request's `Idempotency-Key`, and a fingerprint of what it asked for."""

    key: str
    fingerprint: bytes


def request_digest(idempotency: Idempotency | None) -> bytes:
    """What the request is remembered by. Empty if it has no `Idempotency-Key`."""
    return digest(idempotency.key) if idempotency else b""


def secret_behind(idempotency: Idempotency | None) -> str:
    """What a request's credentials are made from, so that a repeat gets the same ones."""
    return idempotency.key if idempotency else secrets.token_hex(32)


def key_reused() -> Problem:
    return Problem(
        "idempotency_key_reused",
        "That Idempotency-Key was used for a different request; make a new one for each",
    )


def scoped(idempotency: Idempotency | None, scope: str) -> Idempotency | None:
    """The same key as one caller's own, so that it can't meet another's."""
    return idempotency and idempotency._replace(key=f"{scope}\n{idempotency.key}")
