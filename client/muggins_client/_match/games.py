"""One game of a match, from its seed to its outcome."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from .._answers.games import Event, Update
from .._client import Client
from .._game import Game
from .contenders import Contender

# A bot is asked only for its discards and its cards.
_AUTO = {"cut": True, "go": True, "count": True}
SOURCES = ("heels", "play", "go", "last_card", "hand", "crib")


class Terms(NamedTuple):
    """Of the two contenders, A and B, at least one is local."""

    contenders: tuple[Contender, Contender]
    rules: Mapping[str, Any]
    seed: str
    move_timeout: float
    keep_events: bool


class Outcome(msgspec.Struct):
    """Pairs are in the order A, B, and so are the seats in `events`. `winner` is 0 for A."""

    game: int
    seed: str
    first_dealer: int
    winner: int
    kind: str
    games_won: int
    scores: tuple[int, ...]
    points: list[dict[str, int]]
    events: list[dict[str, Any]]


class MatchGame:
    """Games are numbered from 1. Games 1 and 2 share a seed, with A and then B dealing first."""

    def __init__(self, client: Client, terms: Terms, number: int) -> None:
        self.number = number
        self._terms = terms
        self.seed, self.first_dealer = f"{terms.seed}-{(number + 1) // 2}", (number + 1) % 2
        # The host can't be a house bot, so if A is one the contenders change seats.
        self._swap = int(terms.contenders[0].choose is None)
        by_seat = terms.contenders[:: -1 if self._swap else 1]
        host = client.create_game(
            [
                {"name": "AB"[seat ^ self._swap], "auto": _AUTO}
                if each.choose
                else {"bot": each.name}
                for seat, each in enumerate(by_seat)
            ],
            rules=terms.rules,
            setup={"seed": self.seed, "dealer": self.first_dealer ^ self._swap},
        )
        self.seats: list[tuple[Game, Contender]] = [(host, by_seat[0])]
        if guest := host.tokens[1]:
            self.seats.append((client.game(host.id, guest), by_seat[1]))
        self._points = [Counter[str](), Counter[str]()]
        self._events: list[Event] = []
        self._seq = 0
        self.note(Update(host.view, host.events))

    @property
    def host(self) -> Game:
        return self.seats[0][0]

    def note(self, update: Update) -> None:
        """Take in an update of the host's."""
        for event in update.events:
            if event.seq > self._seq:
                self._seq = event.seq
                if event.type == "scored" and event.seat is not None:
                    self._points[event.seat ^ self._swap][event.source or ""] += event.points or 0
                if self._terms.keep_events:
                    self._events.append(event)

    def commentary(self) -> list[str]:
        return [event.say for event in self._events]

    def outcome(self) -> Outcome:
        result = self.host.view.result
        assert result is not None
        assert result.winner is not None
        return Outcome(
            self.number,
            self.seed,
            self.first_dealer,
            result.winner ^ self._swap,
            result.kind or "",
            result.games_won,
            result.scores[:: -1 if self._swap else 1],
            [{source: points[source] for source in SOURCES} for points in self._points],
            [self._event_json(event) for event in self._events],
        )

    def _event_json(self, event: Event) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(event)
        del fields["at"]  # So that a repeated run writes the very same file.
        if "seat" in fields:
            fields["seat"] ^= self._swap
        return fields
