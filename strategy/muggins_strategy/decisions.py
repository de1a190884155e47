"""One decision of a finished game, with all that is needed to understand it alone."""

from collections.abc import Collection
from typing import NamedTuple

from muggins_engine import Card, Combination

from .positions import Cards


class Decision(NamedTuple):
    """`cost` is in points. For points left uncounted, `best` is the cards that made them."""

    seq: int
    seat: int
    action: str
    deal_number: int
    dealer: int
    scores: tuple[int, ...]
    hand: Cards
    chosen: Cards
    best: Cards
    cost: float
    # What choosing at random would have cost.
    stake: float
    reason: str
    # After the choice that was made, and after the best. Only for two players.
    win_chance: float | None
    best_win_chance: float | None
    starter: Card | None = None
    pile: Cards = ()
    missed: tuple[Combination, ...] = ()
    # 1 for the seat's costliest mistake. None if it is no mistake.
    mistake_rank: int | None = None
    # From a transcript: those of its cards that have only a stand-in for a suit.
    unsuited: Collection[Card] = ()
