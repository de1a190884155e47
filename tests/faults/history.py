"""What the clients were told while they played, and what the service holds afterwards."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import json


class Event(NamedTuple):
    seq: int
    type: str
    seat: int | None
    cards: tuple[str, ...]
    # Of every field, since a long run sees a million events.
    fingerprint: int


def events_of(update):
    return [
        Event(
            *(event["seq"], event["type"], event.get("seat"), tuple(event.get("cards") or ())),
            hash(json.encode(event, order="sorted")),
        )
        for event in update["events"]
    ]


class Move(NamedTuple):
    seat: int
    action: str
    cards: tuple[str, ...]
    # The events of each acknowledgement. A move that was sent twice at once has two.
    answers: list[list[Event]]


class Stream(NamedTuple):
    seat: int
    # As they arrived, over all its reconnections.
    events: list[Event]


@dataclass
class Game:
    id: str
    names: list[str]
    moves: list[Move] = field(default_factory=list)
    streams: list[Stream] = field(default_factory=list)
    # Read after the last fault: the log as each person's seat sees it, and the result.
    logs: dict[int, list[Event]] = field(default_factory=dict)
    result: dict | None = None


@dataclass
class History:
    games: list[Game] = field(default_factory=list)
    # Answers that a client which makes only legal moves should never get.
    surprises: list[str] = field(default_factory=list)
    # Each person's answer from /v1/records.
    records: dict[str, dict] = field(default_factory=dict)
