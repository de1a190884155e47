"""What the API answers. Generated from the spec by `make openapi`: do not edit."""

from datetime import datetime
from typing import Any

from msgspec import field

from muggins_client._bases import Answer, HashableView, SecretAnswer


class AccountKey(Answer, frozen=True):
    id: str
    device: str | None
    created_at: datetime
    current: bool


class AccountKeys(Answer, frozen=True):
    items: tuple[AccountKey, ...]


class AccountTicket(SecretAnswer, frozen=True):
    ticket: str


class AccountWebhook(Answer, frozen=True):
    url: str
    events: tuple[str, ...] | None


class Allow(Answer, frozen=True):
    hints: bool
    auto_count: bool


class Auto(Answer, frozen=True):
    cut: bool
    go: bool
    count: bool
    play: bool


class Choice(Answer, frozen=True):
    action: str
    cards: tuple[str, ...]
    value: float
    reason: str
    hand: float | None
    crib: float | None
    pegging: float | None
    win_chance: float | None
    written: tuple[str, ...] | None = None
    note: str | None = None


class Clock(Answer, frozen=True):
    seconds: int
    on_timeout: str
    remind_before: int | None = None
    join_seconds: int | None = None


class Club(SecretAnswer, frozen=True):
    id: str
    name: str
    owner: str | None
    home: bool
    role: str
    link: str | None


class Clubs(Answer, frozen=True):
    items: tuple[Club, ...]
    next_cursor: str | None


class Combination(Answer, frozen=True):
    kind: str
    cards: tuple[str, ...]
    points: int
    say: str | None = None
    written: tuple[str, ...] | None = None


class Decision(Answer, frozen=True):
    seq: int
    action: str
    deal_number: int
    dealer: int
    scores: tuple[int, ...]
    starter: str | None
    pile: tuple[str, ...]
    count: int
    hand: tuple[str, ...]
    chosen: tuple[str, ...]
    best: tuple[str, ...]
    missed: tuple[Combination, ...]
    cost: float
    mistake_rank: int | None
    reason: str
    win_chance: float | None
    best_win_chance: float | None


class DeviceLink(SecretAnswer, frozen=True):
    link: str
    expires_at: datetime
    qr: tuple[str, ...] | None = None


class Entrant(Answer, frozen=True):
    name: str
    names: tuple[str, ...]
    kind: str
    bot: str | None
    verified: bool
    status: str
    approvable: bool


class Event(Answer, frozen=True):
    seq: int
    type: str
    at: datetime
    say: str
    seat: int | None = None
    cards: tuple[str, ...] | None = None
    count: int | None = None
    source: str | None = None
    combinations: tuple[Combination, ...] | None = None
    points: int | None = None
    score: int | None = None
    position: int | None = None
    deal_number: int | None = None
    game_id: str | None = None
    phrase: str | None = None
    name: str | None = None
    reason: str | None = None


class FieldError(Answer, frozen=True):
    field_: str = field(name="field")
    message: str


class HandScore(Answer, frozen=True):
    points: int
    combinations: tuple[Combination, ...]
    say: str
    note: str | None = None
    mean: float | None = None


class Health(Answer, frozen=True):
    status: str


class HistoryRow(Answer, frozen=True):
    id: str
    source: str
    finished_at: datetime
    names: tuple[str, ...]
    house_bots: tuple[int, ...]
    seat: int | None
    scores: tuple[int, ...]
    winner: int | None
    kind: str | None
    reason: str
    margin: int
    game_points: int
    preset: str
    rated: bool
    club_id: str | None
    rating_change: float | None
    game_id: str | None
    tournament_id: str | None


class LuckPoints(Answer, frozen=True):
    deals: float
    starters: float
    crib: float


class Member(Answer, frozen=True):
    id: str
    name: str
    kind: str
    role: str
    ref: str | None


class Members(Answer, frozen=True):
    items: tuple[Member, ...]
    next_cursor: str | None


class Pairing(Answer, frozen=True):
    round: int
    stage: str
    entrants: tuple[int | None, ...]
    status: str
    table: int | None
    dealer: int | None
    game_ids: tuple[str, ...]
    scores: tuple[tuple[int, ...] | None, ...]
    winners: tuple[int | None, ...]
    margins: tuple[int, ...]
    reasons: tuple[str, ...]
    reports: tuple[tuple[int, ...] | None, ...]
    corrected: bool
    wins: tuple[int, ...]
    winner: int | None
    feeds: int | None


class PlayScore(Answer, frozen=True):
    points: int
    combinations: tuple[Combination, ...]
    say: str
    count: int
    note: str | None = None


class PlayerKey(SecretAnswer, frozen=True):
    name: str
    kind: str
    key: str
    id: str
    recovery_code: str | None


class Playoff(Answer, frozen=True):
    qualifiers: int | None
    best_of: int


class Preset(Answer, frozen=True):
    preset: str
    deal: str
    target: int
    crib_flush: int
    muggins: bool
    lurch: str
    next_dealer: str
    concession: str
    auto: Auto


class Presets(Answer, frozen=True):
    default: str
    presets: tuple[Preset, ...]


class ProblemDocument(Answer, frozen=True):
    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: tuple[FieldError, ...] | None = None
    actions: tuple[str, ...] | None = None
    club_ids: tuple[str, ...] | None = None
    request_id: str | None = None


class Rating(Answer, frozen=True):
    value: float
    deviation: float
    games: int
    provisional: bool


class RatingPoint(Answer, frozen=True):
    at: datetime
    value: float
    skill: int | None
    skill_trend: float | None


class RegisteredPlayer(Answer, frozen=True):
    name: str
    kind: str
    created_at: datetime
    rating: Rating
    online: bool


class ReplayDeal(Answer, frozen=True):
    dealer: int
    hands: tuple[tuple[str, ...], ...]
    discards: tuple[tuple[str, ...], ...]
    crib: tuple[str, ...]
    starter: str | None


class ReplayEvent(Answer, frozen=True):
    seq: int
    type: str
    at: datetime
    say: str
    seat: int | None = None
    cards: tuple[str, ...] | None = None
    count: int | None = None
    source: str | None = None
    combinations: tuple[Combination, ...] | None = None
    points: int | None = None
    score: int | None = None
    position: int | None = None
    deal_number: int | None = None
    game_id: str | None = None
    phrase: str | None = None
    name: str | None = None
    reason: str | None = None
    hands: tuple[tuple[str, ...], ...] | None = None
    crib: tuple[str, ...] | None = None


class ReplayStep(Answer, frozen=True):
    event: ReplayEvent
    hands: tuple[tuple[str, ...], ...]
    played: tuple[tuple[str, ...], ...]
    crib: tuple[str, ...]
    starter: str | None
    pile: tuple[str, ...]
    count: int
    deal_number: int
    dealer: int | None
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]


class Result(Answer, frozen=True):
    winner: int | None
    reason: str
    by: tuple[int, ...]
    scores: tuple[int, ...]
    kind: str | None
    games_won: int
    seed: str
    entropy: str
    counted: bool


class Rivalry(Answer, frozen=True):
    wins: int
    losses: int
    games_won: int
    games_lost: int
    name: str
    bot: str | None
    verified: bool


class Rules(Answer, frozen=True):
    preset: str
    deal: str
    target: int
    crib_flush: int
    muggins: bool
    lurch: str
    next_dealer: str
    concession: str


class ScoreCard(Answer, frozen=True):
    place: int
    entrant: int
    name: str
    games: int
    wins: int
    game_points: int
    spread: int
    plus_points: int


class Seat(Answer, frozen=True):
    name: str | None
    kind: str | None
    bot: str | None
    verified: bool
    rating: Rating | None
    invited: bool
    left: bool
    away: bool
    stands_in_for: str | None
    offers_rematch: bool
    side: int
    cut: str | None
    cards_left: int
    played: tuple[str, ...]
    said_go: bool
    ref: str | None = None


class SeatAnalysis(Answer, frozen=True):
    luck: int
    skill: int
    explanation: str
    luck_explanation: str
    skill_explanation: str
    luck_points: LuckPoints
    decisions: tuple[Decision, ...]


class ServiceInfo(Answer, frozen=True):
    home: bool
    database: bool
    registration: bool


class Show(Answer, frozen=True):
    seat: int
    source: str
    cards: tuple[str, ...]
    claimed: tuple[Combination, ...]
    points: int


class Side(Answer, frozen=True):
    score: int
    back_peg: int
    series: int
    series_wins: int


class SidePoints(Answer, frozen=True):
    heels: int
    play: int
    go: int
    last_card: int
    hand: int
    crib: int
    muggins: int
    missed: int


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
    ref: str | None = None


class Strength(Answer, frozen=True):
    against: str
    preset: str
    games: int
    win_rate: float
    win_rate_error: float


class Ticket(SecretAnswer, frozen=True):
    ticket: str


class TranscriptCombination(Answer, frozen=True):
    kind: str
    cards: tuple[str, ...]
    points: int


class TranscriptDecision(Answer, frozen=True):
    seq: int
    action: str
    deal_number: int
    dealer: int
    scores: tuple[int, ...]
    starter: str | None
    pile: tuple[str, ...]
    count: int
    hand: tuple[str, ...]
    chosen: tuple[str, ...]
    best: tuple[str, ...]
    missed: tuple[TranscriptCombination, ...]
    cost: float
    mistake_rank: int | None
    reason: str
    win_chance: float | None
    best_win_chance: float | None


class TranscriptNote(Answer, frozen=True):
    line: int
    kind: str
    text: str


class TranscriptSeat(Answer, frozen=True):
    luck: int | None
    skill: int
    explanation: str
    luck_explanation: str
    skill_explanation: str
    luck_points: LuckPoints
    decisions: tuple[TranscriptDecision, ...]
    seat: int
    name: str


class WebhookEvents(Answer, frozen=True):
    events: tuple[str, ...]


class You(Answer, frozen=True):
    seat: int
    hand: tuple[str, ...]
    discards: tuple[str, ...]
    actions: tuple[str, ...]
    playable: tuple[str, ...]
    discard_count: int
    auto: Auto
    mutes: tuple[int, ...]


class YourPart(Answer, frozen=True):
    organiser: bool
    entrant: int | None
    status: str | None
    game_id: str | None


class Account(SecretAnswer, frozen=True):
    name: str
    kind: str
    created_at: datetime
    rating: Rating | None
    blocked: tuple[str, ...]
    webhook: AccountWebhook | None
    has_password: bool
    has_recovery_code: bool
    recovery_code: str | None


class Advice(Answer, frozen=True):
    choices: tuple[Choice, ...]
    note: str | None = None


class Analysis(Answer, frozen=True):
    seats: tuple[SeatAnalysis, ...]


class HouseBot(Answer, frozen=True):
    name: str
    version: int
    description: str
    calls_muggins: bool
    strength: tuple[Strength, ...]


class Bots(Answer, frozen=True):
    bots: tuple[HouseBot, ...]


class Code(Answer, frozen=True):
    status: str
    kind: str
    id: str | None
    name: str | None
    rated: bool | None
    practice: bool | None
    app: str | None
    club: str | None
    rules: Rules | None
    names: tuple[str | None, ...] | None
    seats: tuple[Seat, ...] | None


class Correction(Answer, frozen=True):
    change: str
    corrected_at: datetime
    by: str | None
    before: HistoryRow
    now: HistoryRow | None


class Corrections(Answer, frozen=True):
    items: tuple[Correction, ...]
    next_cursor: str | None


class GameResult(Answer, frozen=True):
    winner: int | None
    reason: str
    by: tuple[int, ...]
    scores: tuple[int, ...]
    kind: str | None
    games_won: int
    seed: str
    entropy: str
    counted: bool
    sides: tuple[SidePoints, ...]


class History(Answer, frozen=True):
    items: tuple[HistoryRow, ...]
    next_cursor: str | None


class LeaderboardRow(Answer, frozen=True):
    place: int
    name: str
    kind: str
    rating: Rating


class PlayerList(Answer, frozen=True):
    items: tuple[RegisteredPlayer, ...]
    next_cursor: str | None


class PoolRating(Answer, frozen=True):
    value: float
    deviation: float
    games: int
    provisional: bool
    deal: str
    skill: float | None
    history: tuple[RatingPoint, ...]


class Profile(Answer, frozen=True):
    name: str
    kind: str
    created_at: datetime
    online: bool
    games: int
    wins: int
    losses: int
    ratings: tuple[PoolRating, ...]


class Record(Answer, frozen=True):
    wins: int
    losses: int
    games_won: int
    games_lost: int
    items: tuple[Rivalry, ...]
    next_cursor: str | None


class Standings(Answer, frozen=True):
    items: tuple[StandingsRow, ...]
    next_cursor: str | None


class TournamentView(Answer, frozen=True):
    id: str
    name: str
    format: str
    status: str
    play: str
    partners: bool
    code: str | None
    room_code: str | None
    approval: bool
    starts_at: datetime | None
    tag: str | None
    games: int | None
    best_of: int | None
    playoff: Playoff | None
    rules: Rules
    clock: Clock | None
    allow: Allow
    rated: bool
    club: str | None
    club_id: str | None
    organiser: str | None
    app: str | None
    entrants: tuple[Entrant, ...]
    pairings: tuple[Pairing, ...]
    standings: tuple[ScoreCard, ...]
    winner: int | None
    winner_name: str | None
    you: YourPart | None
    created_at: datetime
    finished_at: datetime | None
    expires_at: datetime | None


class Tournaments(Answer, frozen=True):
    items: tuple[TournamentView, ...]
    next_cursor: str | None


class TranscriptAnalysis(Answer, frozen=True):
    seats: tuple[TranscriptSeat, ...]
    notes: tuple[TranscriptNote, ...]


class View(HashableView, frozen=True):
    id: str
    seq: int
    phase: str
    code: str | None
    code_length: int
    practice: bool
    public: bool
    recorded: bool
    rated: bool
    tournament_id: str | None
    club: str | None
    app: str | None
    tag: str | None
    metadata: dict[str, Any] | None
    clock: Clock | None
    allow: Allow
    on_leave: str
    away_seconds: int | None
    first_dealer: int | None
    rules: Rules
    seats: tuple[Seat, ...]
    sides: tuple[Side, ...]
    deal_number: int
    dealer: int | None
    starter: str | None
    crib_size: int
    count: int
    pile: tuple[str, ...]
    show: Show | None
    waiting_on: tuple[int, ...]
    you: You | None
    deadline: datetime | None
    created_at: datetime
    finished_at: datetime | None
    expires_at: datetime
    commitment: str | None
    result: Result | None
    previous_id: str | None
    rematch_id: str | None
    club_id: str | None = None
    webhook: WebhookEvents | None = None
    join_by: datetime | None = None


class AddedEntrant(SecretAnswer, frozen=True):
    tournament: TournamentView
    token: str | None
    partner_token: str | None


class CreatedGame(SecretAnswer, frozen=True):
    game: View
    events: tuple[Event, ...]
    tokens: tuple[str | None, ...]


class CreatedTournament(SecretAnswer, frozen=True):
    tournament: TournamentView
    token: str
    tokens: tuple[str | None, ...]
    partner_tokens: tuple[str | None, ...]


class EnteredTournament(SecretAnswer, frozen=True):
    tournament: TournamentView
    token: str


class FilledSeat(SecretAnswer, frozen=True):
    game: View
    events: tuple[Event, ...]
    token: str | None


class Games(Answer, frozen=True):
    items: tuple[View, ...]
    next_cursor: str | None


class JoinedGame(SecretAnswer, frozen=True):
    game: View
    events: tuple[Event, ...]
    token: str


class Leaderboard(Answer, frozen=True):
    items: tuple[LeaderboardRow, ...]
    next_cursor: str | None


class Replay(Answer, frozen=True):
    game: View
    deals: tuple[ReplayDeal, ...]
    steps: tuple[ReplayStep, ...]


class Update(Answer, frozen=True):
    game: View
    events: tuple[Event, ...]


class BatchGameResult(Answer, frozen=True):
    status: int
    created: CreatedGame | None = None
    problem: ProblemDocument | None = None


class BatchGameResults(Answer, frozen=True):
    results: tuple[BatchGameResult, ...]


class BatchResult(Answer, frozen=True):
    status: int
    update: Update | None = None
    problem: ProblemDocument | None = None


class BatchResults(Answer, frozen=True):
    results: tuple[BatchResult, ...]
