"""Scores, presets and house bots."""

from .base import Answer
from .games import Auto, Combination, Rules


class _ScoreExtras(Answer, frozen=True, kw_only=True):
    mean: float | None = None
    note: str | None = None


class HandScore(_ScoreExtras, frozen=True):
    points: int
    combinations: tuple[Combination, ...]
    say: str


class PlayScore(HandScore, frozen=True):
    count: int


class Preset(Rules, frozen=True):
    auto: Auto


class Strength(Answer, frozen=True):
    against: str
    preset: str
    games: int
    win_rate: float
    win_rate_error: float


class HouseBot(Answer, frozen=True):
    name: str
    version: int
    description: str
    calls_muggins: bool
    strength: tuple[Strength, ...]
