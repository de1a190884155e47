"""What a transcript is read as."""

from collections.abc import Mapping
from typing import NamedTuple

from .._cards import Card
from .._events import Event
from .._notation import Written
from .._rules import Rules

VERSION = 1
# A card that was not seen.
UNKNOWN = "?"
NOTE_KINDS = ("miscount", "misdeal", "score", "not_judged")
BEST_HAND = 29
LETTERS = "ABCD"
# The longest game that can be hosted has about 200 deals.
MAX_CHARACTERS, MAX_LINE, MAX_DEALS = 100_000, 2000, 250


class TranscriptError(ValueError):
    """A line that can't be read, or can't have happened."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line, self.cause = line, cause


class Note(NamedTuple):
    """Something that is amiss but can have happened. `kind` is one of NOTE_KINDS."""

    line: int
    kind: str
    text: str


class Ending(NamedTuple):
    # A side. None if the game was abandoned.
    winner: int | None
    reason: str
    scores: tuple[int, ...] | None
    # The seats that resigned, or were late or away.
    by: tuple[int, ...] = ()


class TranscriptDeal(NamedTuple):
    """Its events have whole cards. One that was not written whole stands in for what was."""

    line: int
    number: int
    # By side, as the deal began. None if they can't be worked out.
    scores: tuple[int, ...] | None
    # For each stand-in: a rank, "X" for some ten-card, or "?" if nothing is known of it.
    stand_ins: Mapping[Card, Written]
    # The first is `dealt`. A `score` is None where it can't be worked out.
    events: tuple[Event, ...]


class Transcript(NamedTuple):
    rules: Rules
    # By seat.
    names: tuple[str, ...]
    # The other headers, by their names in lower case.
    headers: Mapping[str, str]
    cuts: tuple[Event, ...]
    deals: tuple[TranscriptDeal, ...]
    # None if it doesn't reach the end.
    ending: Ending | None
    notes: tuple[Note, ...]

    @property
    def events(self) -> tuple[Event, ...]:
        return (*self.cuts, *(event for deal in self.deals for event in deal.events))

    @property
    def is_exact(self) -> bool:
        """Whether every card that was dealt is written with its suit."""
        return not any(deal.stand_ins for deal in self.deals)
