"""A game: its view, its events and its result."""

from datetime import datetime
from typing import Any

from .base import Answer, Cards, if_absent


class _RulesKeywords(Answer, frozen=True, kw_only=True):
    concession: str = if_absent("plain")


class Rules(_RulesKeywords, frozen=True):
    preset: str
    deal: str
    target: int
    crib_flush: int
    muggins: bool
    lurch: str
    next_dealer: str


class Auto(Answer, frozen=True):
    cut: bool
    go: bool
    count: bool
    play: bool = if_absent(False)


class Combination(Answer, frozen=True):
    kind: str
    cards: Cards
    points: int
    say: str | None = None
    written: Cards | None = None


class Clock(Answer, frozen=True):
    seconds: int
    on_timeout: str
    remind_before: int | None = None
    join_seconds: int | None = None


class Allow(Answer, frozen=True):
    hints: bool
    auto_count: bool


class WebhookEvents(Answer, frozen=True):
    events: tuple[str, ...]


class Rating(Answer, frozen=True):
    value: float
    deviation: float
    games: int
    provisional: bool


class Seat(Answer, frozen=True):
    name: str | None
    bot: str | None
    verified: bool
    side: int
    cut: str | None
    cards_left: int
    played: Cards
    said_go: bool
    kind: str | None = if_absent(None)
    invited: bool = if_absent(False)
    left: bool = if_absent(False)
    rating: Rating | None = if_absent(None)


class Side(Answer, frozen=True):
    score: int
    back_peg: int
    series: int
    series_wins: int | None = if_absent(None)


class Show(Answer, frozen=True):
    seat: int
    source: str
    cards: Cards
    claimed: tuple[Combination, ...]
    points: int


class You(Answer, frozen=True):
    seat: int
    hand: Cards
    discards: Cards
    actions: tuple[str, ...]
    playable: Cards
    discard_count: int
    auto: Auto


class _ResultKeywords(Answer, frozen=True, kw_only=True):
    by: tuple[int, ...] = if_absent(())
    counted: bool | None = if_absent(None)


class Result(_ResultKeywords, frozen=True):
    winner: int | None
    reason: str
    scores: tuple[int, ...]
    kind: str | None
    games_won: int
    seed: str
    entropy: str


class _ViewKeywords(Answer, frozen=True, kw_only=True):
    code_length: int = if_absent(4)
    app: str | None = if_absent(None)
    tag: str | None = if_absent(None)
    metadata: dict[str, Any] | None = if_absent(None)
    allow: Allow = if_absent(Allow(hints=True, auto_count=True))
    on_leave: str = if_absent("resign")
    first_dealer: int | None = if_absent(None)
    webhook: WebhookEvents | None = None
    created_at: datetime | None = if_absent(None)
    finished_at: datetime | None = if_absent(None)
    previous_id: str | None = if_absent(None)
    join_by: datetime | None = None
    rated: bool = if_absent(False)
    tournament_id: str | None = if_absent(None)


class View(_ViewKeywords, frozen=True):
    id: str
    seq: int
    phase: str
    code: str | None
    practice: bool
    public: bool
    recorded: bool
    club: str | None
    clock: Clock | None
    rules: Rules
    seats: tuple[Seat, ...]
    sides: tuple[Side, ...]
    deal_number: int
    dealer: int | None
    starter: str | None
    crib_size: int
    count: int
    pile: Cards
    show: Show | None
    waiting_on: tuple[int, ...]
    you: You | None
    deadline: datetime | None
    expires_at: datetime
    commitment: str | None
    result: Result | None
    rematch_id: str | None

    def __hash__(self) -> int:
        # Not of every field, since `metadata` has no hash.
        return hash((self.id, self.seq, self.you))


class PlayerView(View, frozen=True):
    """What a bot is given: the view of a seat, so `you` is never None."""

    you: You


class Event(Answer, frozen=True):
    seq: int
    type: str
    at: datetime
    say: str
    seat: int | None = None
    cards: Cards | None = None
    count: int | None = None
    source: str | None = None
    combinations: tuple[Combination, ...] | None = None
    points: int | None = None
    score: int | None = None
    deal_number: int | None = None
    position: int | None = None
    game_id: str | None = None
    name: str | None = None
    reason: str | None = None


class Update(Answer, frozen=True):
    game: View
    events: tuple[Event, ...]


class SidePoints(Answer, frozen=True):
    heels: int
    play: int
    go: int
    last_card: int
    hand: int
    crib: int
    muggins: int
    missed: int


class GameResult(Result, frozen=True):
    sides: tuple[SidePoints, ...]


class Code(Answer, frozen=True):
    status: str
    kind: str
    id: str | None
    app: str | None
    rules: Rules | None
    names: tuple[str | None, ...] | None
    seats: tuple[Seat, ...] | None
    name: str | None
    rated: bool | None
