"""Answers that the client unwraps for its caller."""

from typing import Any

from msgspec import Struct

from ._answers import Choice, HouseBot, Preset, Record, SeatAnalysis, Update, View


class CreatedGame(Update, frozen=True):
    tokens: tuple[str | None, ...]


class JoinedGame(Update, frozen=True):
    token: str


class Advice(Struct):
    choices: tuple[Choice, ...]


class Analysis(Struct):
    seats: tuple[SeatAnalysis, ...]


class Ticket(Struct):
    ticket: str


class PlayerKey(Struct):
    key: str


class Games(Struct):
    items: tuple[View, ...]
    next_cursor: str | None


class RecordPage(Record, frozen=True):
    next_cursor: str | None


class Presets(Struct):
    presets: tuple[Preset, ...]


class Bots(Struct):
    bots: tuple[HouseBot, ...]


class BatchResult(Struct):
    update: Update | None = None
    problem: dict[str, Any] | None = None


class BatchResults(Struct):
    results: tuple[BatchResult, ...]
