"""What finished games add up to: records, history and standings."""

from datetime import datetime

from .base import Answer
from .games import Rating


class _Standing(Answer, frozen=True):
    wins: int
    losses: int
    games_won: int
    games_lost: int


class Rivalry(_Standing, frozen=True):
    name: str
    bot: str | None
    verified: bool


class Record(_Standing, frozen=True):
    items: tuple[Rivalry, ...]


class HistoryRow(Answer, frozen=True):
    finished_at: datetime
    names: tuple[str, ...]
    seat: int
    scores: tuple[int, ...]
    winner: int
    kind: str
    reason: str
    preset: str
    game_id: str | None
    rating_change: float | None


class LeaderboardRow(Answer, frozen=True):
    place: int
    name: str
    kind: str
    rating: Rating


class StandingsRow(Answer, frozen=True):
    name: str
    verified: bool
    games: int
    wins: int
    losses: int
    skunks: int
    skunked: int
    game_points: int
    spread: int
    plus_points: int
    hand: float | None
    crib: float | None
    pegging: float | None
