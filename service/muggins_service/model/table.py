"""A hosted game: the engine's position, who sits at it, and its options.

These are stored as they stand. A new field needs a default; see docs/architecture.md.
"""

import hmac
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from muggins_engine import Event, Game

from .credentials import digest
from .problems import Problem


class Seat(Struct, frozen=True, omit_defaults=True):
    """A person, a bot, or (with no name) an open seat."""

    name: str | None = None
    bot: str | None = None
    token_digest: bytes | None = None


class Options(Struct, frozen=True, omit_defaults=True):
    recorded: bool = True


class Table(Struct, frozen=True, omit_defaults=True):
    id: str
    game: Game
    seats: tuple[Seat, ...]
    options: Options
    # The shuffle's seed, from which the bots' random choices also come, so that a game repeats.
    seed: str
    created_at: int
    # Counts commits. It also moves for changes that have no event, and is 0 before the first.
    revision: int = 0
    expires_at: int = 0
    practice: bool = False
    commitment: str | None = None
    code: str | None = None

    @property
    def recorded(self) -> bool:
        return self.options.recorded and not self.practice

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.name is None]

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def seat_of(self, token: str) -> int:
        offered = digest(token)
        for number, seat in enumerate(self.seats):
            if seat.token_digest and hmac.compare_digest(seat.token_digest, offered):
                return number
        raise Problem(
            "unauthorized",
            "That credential opens no seat in this game; send the token you got on taking yours",
        )


class Logged(NamedTuple):
    """An event, and when it was committed."""

    at: int
    event: Event


class Receipt(NamedTuple):
    """What a request with an `Idempotency-Key` did: it made the events past `after`, to `last`."""

    seat: int
    fingerprint: bytes
    after: int
    last: int


class Update(NamedTuple):
    """A game and some of its events, to be shown to a seat or to a spectator (None)."""

    table: Table
    viewer: int | None
    events: list[Logged]
