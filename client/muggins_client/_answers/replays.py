"""A finished game with every card face up."""

from .base import Answer, Cards
from .games import Event, View


class ReplayDeal(Answer, frozen=True):
    dealer: int
    hands: tuple[Cards, ...]
    discards: tuple[Cards, ...]
    crib: Cards
    starter: str | None


class ReplayEvent(Event, frozen=True):
    hands: tuple[Cards, ...] | None = None
    crib: Cards | None = None


class ReplayStep(Answer, frozen=True):
    event: ReplayEvent
    hands: tuple[Cards, ...]
    played: tuple[Cards, ...]
    crib: Cards
    starter: str | None
    pile: Cards
    count: int
    deal_number: int
    dealer: int | None
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]


class Replay(Answer, frozen=True):
    game: View
    deals: tuple[ReplayDeal, ...]
    steps: tuple[ReplayStep, ...]
