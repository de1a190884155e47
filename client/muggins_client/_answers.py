"""What the API answers, field for field. The spec describes each; unknown fields are ignored."""

from datetime import datetime

from msgspec import Struct

Cards = tuple[str, ...]


class _Answer(Struct, frozen=True, omit_defaults=True):
    pass


class Rules(_Answer, frozen=True):
    preset: str
    deal: str
    target: int
    crib_flush: int
    muggins: bool
    lurch: str
    next_dealer: str


class Auto(_Answer, frozen=True):
    cut: bool
    go: bool
    count: bool


class Combination(_Answer, frozen=True):
    kind: str
    cards: Cards
    points: int
    say: str | None = None


class Clock(_Answer, frozen=True):
    seconds: int
    on_timeout: str


class Seat(_Answer, frozen=True):
    name: str | None
    bot: str | None
    verified: bool
    side: int
    cut: str | None
    cards_left: int
    played: Cards
    said_go: bool


class Side(_Answer, frozen=True):
    score: int
    back_peg: int
    series: int


class Show(_Answer, frozen=True):
    seat: int
    source: str
    cards: Cards
    claimed: tuple[Combination, ...]
    points: int


class You(_Answer, frozen=True):
    seat: int
    hand: Cards
    discards: Cards
    actions: tuple[str, ...]
    playable: Cards
    discard_count: int
    auto: Auto


class Result(_Answer, frozen=True):
    winner: int | None
    reason: str
    scores: tuple[int, ...]
    kind: str | None
    games_won: int
    seed: str
    entropy: str


class View(_Answer, frozen=True):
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


class PlayerView(View, frozen=True):
    """What a bot is given: the view of a seat, so `you` is never None."""

    you: You


class Event(_Answer, frozen=True):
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


class Update(_Answer, frozen=True):
    game: View
    events: tuple[Event, ...]


class SidePoints(_Answer, frozen=True):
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


class Choice(_Answer, frozen=True):
    action: str
    cards: Cards
    value: float
    reason: str
    hand: float | None
    crib: float | None
    pegging: float | None
    win_chance: float | None


class Decision(_Answer, frozen=True):
    seq: int
    action: str
    hand: Cards
    chosen: Cards
    best: Cards
    cost: float


class LuckPoints(_Answer, frozen=True):
    deals: float
    starters: float
    crib: float


class SeatAnalysis(_Answer, frozen=True):
    luck: int
    skill: int
    explanation: str
    luck_explanation: str
    skill_explanation: str
    luck_points: LuckPoints
    decisions: tuple[Decision, ...]


class HandScore(_Answer, frozen=True):
    points: int
    combinations: tuple[Combination, ...]
    say: str


class PlayScore(HandScore, frozen=True):
    count: int


class Preset(Rules, frozen=True):
    auto: Auto


class Strength(_Answer, frozen=True):
    against: str
    preset: str
    games: int
    win_rate: float
    win_rate_error: float


class HouseBot(_Answer, frozen=True):
    name: str
    version: int
    description: str
    calls_muggins: bool
    strength: tuple[Strength, ...]


class _Standing(_Answer, frozen=True):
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
