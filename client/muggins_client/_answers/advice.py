"""Hints, and the analysis of a finished game."""

from .base import Answer, Cards
from .games import Combination


class Choice(Answer, frozen=True):
    action: str
    cards: Cards
    value: float
    reason: str
    hand: float | None
    crib: float | None
    pegging: float | None
    win_chance: float | None
    written: Cards | None = None
    # The whole answer's, since the methods give only its choices.
    note: str | None = None


class Decision(Answer, frozen=True):
    seq: int
    action: str
    hand: Cards
    chosen: Cards
    best: Cards
    cost: float
    deal_number: int = 0
    dealer: int = 0
    scores: tuple[int, ...] = ()
    starter: str | None = None
    pile: Cards = ()
    count: int = 0
    missed: tuple[Combination, ...] = ()
    reason: str = ""
    win_chance: float | None = None
    best_win_chance: float | None = None


class LuckPoints(Answer, frozen=True):
    deals: float
    starters: float
    crib: float


class SeatAnalysis(Answer, frozen=True):
    luck: int
    skill: int
    explanation: str
    luck_explanation: str
    skill_explanation: str
    luck_points: LuckPoints
    decisions: tuple[Decision, ...]
