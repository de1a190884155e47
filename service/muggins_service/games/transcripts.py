"""A finished game as text."""

from collections.abc import Iterable

from muggins_engine import write_transcript

from ..common.times import rfc3339
from .table import Logged, Table

CONTENT_TYPE = "text/plain; charset=utf-8"


def transcript_of(table: Table, log: Iterable[Logged], *, shows_id: bool = True) -> str:
    result = table.game.result
    assert result is not None
    headers = {
        "Game": table.id if shows_id else None,
        "Date": rfc3339(table.finished_at or 0),
        "Practice": "yes" if table.practice else None,
        "Commitment": table.commitment,
        "Seed": result.seed,
        "Entropy": result.entropy,
    }
    return write_transcript(
        table.game,
        (event for _, event in log),
        [seat.name or f"Seat {number}" for number, seat in enumerate(table.seats)],
        scores=table.starting_scores,
        headers={name: value for name, value in headers.items() if value},
    )
