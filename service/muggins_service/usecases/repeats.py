"""Knowing a request that has been made before, by its `Idempotency-Key`."""

from ..model.credentials import Attempt, digest
from ..model.problems import Problem
from ..model.table import Update
from ..store.games import Loaded
from .service import Service


def repeat_of(
    service: Service, loaded: Loaded, attempt: Attempt | None, seat: int | None = None
) -> Update | None:
    """The first answer's events with the current view, if this request has been made before.

    A move's key belongs to its `seat`; one that takes a seat is matched without it.
    """
    for receipt in loaded.receipts:
        if attempt and seat in (None, receipt.seat):
            if receipt.fingerprint != attempt.fingerprint:
                raise key_reused()
            events = service.store.games.events(loaded.table.id, receipt.after, receipt.last)
            return Update(loaded.table, receipt.seat, events)
    return None


def key_reused() -> Problem:
    return Problem(
        "idempotency_key_reused",
        "That Idempotency-Key was used for a different request; make a new one for each",
    )


def key_digest(attempt: Attempt | None) -> bytes:
    return digest(attempt.key) if attempt else b""
