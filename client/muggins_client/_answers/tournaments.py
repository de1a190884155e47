"""A tournament, as one viewer sees it."""

from datetime import datetime

from .base import Answer
from .games import Allow, Clock, Rules


class Entrant(Answer, frozen=True):
    name: str
    kind: str
    bot: str | None
    verified: bool
    status: str


class Pairing(Answer, frozen=True):
    round: int
    stage: str
    entrants: tuple[int | None, ...]
    status: str
    game_ids: tuple[str, ...]
    scores: tuple[tuple[int, ...] | None, ...]
    wins: tuple[int, ...]
    winner: int | None
    feeds: int | None


class ScoreCard(Answer, frozen=True):
    place: int
    entrant: int
    name: str
    games: int
    wins: int
    game_points: int
    spread: int
    plus_points: int


class Playoff(Answer, frozen=True):
    qualifiers: int | None
    best_of: int


class YourPart(Answer, frozen=True):
    organiser: bool
    entrant: int | None
    status: str | None
    game_id: str | None


class TournamentView(Answer, frozen=True):
    id: str
    name: str
    format: str
    status: str
    code: str | None
    games: int | None
    best_of: int | None
    playoff: Playoff | None
    rules: Rules
    clock: Clock | None
    allow: Allow
    rated: bool
    club: str | None
    organiser: str | None
    app: str | None
    entrants: tuple[Entrant, ...]
    pairings: tuple[Pairing, ...]
    standings: tuple[ScoreCard, ...]
    winner: int | None
    you: YourPart | None
    created_at: datetime
    finished_at: datetime | None
    expires_at: datetime | None
