"""A finished game of a match, as `--out` keeps it on a line."""

from typing import Any

from msgspec import Struct

from muggins_client import Decision, ReplayDeal

SOURCES = ("heels", "play", "go", "last_card", "hand", "crib")


class Costs(Struct):
    """What one bot's decisions cost it in a game, in points."""

    discards: float
    cards: float
    worst: list[Decision]


class Outcome(Struct, omit_defaults=True):
    """Pairs are in the order A, B, and so are all seats and sides. `winner` is 0 for A."""

    game: int
    seed: str
    first_dealer: int
    winner: int
    kind: str
    games_won: int
    scores: tuple[int, int]
    points: tuple[dict[str, int], dict[str, int]]
    events: list[dict[str, Any]]
    # The first release wrote none of these.
    bots: tuple[str, str] | None = None
    rules: dict[str, Any] | None = None
    deals: list[ReplayDeal] | None = None
    costs: tuple[Costs, Costs] | None = None
