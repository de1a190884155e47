"""Everything there is to know about a game, secrets included."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from ._cards import Card
from ._result import Result
from ._rules import Auto, Rules
from ._scoring import Combination
from ._setup import StackedDeal

T = TypeVar("T")
Cards = tuple[Card, ...]


class Phase(StrEnum):
    JOINING = "joining"
    CUT_FOR_DEAL = "cut_for_deal"
    DISCARD = "discard"
    CUT_STARTER = "cut_starter"
    PLAY = "play"
    COUNT = "count"
    MUGGINS = "muggins"
    FINISHED = "finished"


# Looking a member up on its enum is slow before Python 3.12, so the busiest code uses these.
PLAYING = Phase.PLAY
CUTTING = (Phase.CUT_FOR_DEAL, Phase.CUT_STARTER)
COUNTING = (Phase.COUNT, Phase.MUGGINS)


@dataclass
class State:
    """A move is worked out on a copy, so every field holds an immutable value.

    The service stores these fields by name: renaming one is a change of storage format.
    """

    rules: Rules
    seed: str
    stacked: tuple[StackedDeal, ...]
    first_dealer: int | None
    open_seats: tuple[int, ...]
    autos: tuple[Auto, ...]
    entropies: tuple[str | None, ...]
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    cuts: tuple[Card | None, ...]
    hands: tuple[Cards, ...]
    discards: tuple[Cards, ...]
    played: tuple[Cards, ...]

    seq: int = 0
    phase: Phase = Phase.JOINING
    waiting_on: tuple[int, ...] = ()
    # Seats that decide at the same time were all asked at the same time, so one number serves.
    opened: int = 0

    cut_round: int = 0
    cutters: tuple[int, ...] = ()
    stock: Cards = ()

    deal_number: int = 0
    dealer: int = 0
    crib: Cards = ()
    starter: Card | None = None

    pile: Cards = ()
    count: int = 0
    said_go: tuple[int, ...] = ()
    last_player: int = 0

    counter: int = 0
    source: str = "hand"
    claimed: tuple[Combination, ...] = ()
    found: tuple[Combination, ...] = ()

    result: Result | None = None
    conceded_by: tuple[int, ...] = ()

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def entropy(self) -> str:
        return ",".join([text for text in self.entropies if text is not None])

    def side_of(self, seat: int) -> int:
        return seat % len(self.scores)

    def clockwise_from(self, seat: int) -> tuple[int, ...]:
        """Every seat, from the one on this seat's left round to the seat itself."""
        return _CLOCKWISE[len(self.hands)][seat]

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)


_CLOCKWISE = {
    players: [(*range(seat + 1, players), *range(seat + 1)) for seat in range(players)]
    for players in (2, 3, 4)
}


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    rest = list(items)
    rest.remove(item)
    return tuple(rest)
