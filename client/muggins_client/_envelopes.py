"""Answers that the client unwraps for its caller."""

from msgspec import Struct

from ._answers.accounts import RegisteredPlayer
from ._answers.advice import Choice, SeatAnalysis
from ._answers.games import Update, View
from ._answers.records import HistoryRow, LeaderboardRow, Record, StandingsRow
from ._answers.reference import HouseBot, Preset
from ._answers.tournaments import TournamentView


class CreatedGame(Update, frozen=True):
    tokens: tuple[str | None, ...]


class JoinedGame(Update, frozen=True):
    token: str


class FilledSeat(Update, frozen=True):
    token: str | None


class Advice(Struct):
    choices: tuple[Choice, ...]
    note: str | None = None


class Analysis(Struct):
    seats: tuple[SeatAnalysis, ...]


class Ticket(Struct):
    ticket: str


class AccountTicket(Ticket):
    pass


class PlayerKey(Struct):
    key: str


class Games(Struct):
    items: tuple[View, ...]
    next_cursor: str | None


class PlayerList(Struct):
    items: tuple[RegisteredPlayer, ...]
    next_cursor: str | None


class History(Struct):
    items: tuple[HistoryRow, ...]
    next_cursor: str | None


class Standings(Struct):
    items: tuple[StandingsRow, ...]
    next_cursor: str | None


class RecordPage(Record, frozen=True):
    next_cursor: str | None


class Presets(Struct):
    presets: tuple[Preset, ...]


class Bots(Struct):
    bots: tuple[HouseBot, ...]


class Leaderboard(Struct):
    items: tuple[LeaderboardRow, ...]
    next_cursor: str | None


class EnteredTournament(Struct):
    tournament: TournamentView
    token: str


class CreatedTournament(EnteredTournament):
    tokens: tuple[str | None, ...]


class Tournaments(Struct):
    items: tuple[TournamentView, ...]
    next_cursor: str | None
