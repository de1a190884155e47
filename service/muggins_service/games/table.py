"""A table is a hosted game: the engine's position, who sits at it, and its options.

These are stored as they stand. A new field needs a default; see docs/upgrades.md.
"""

import hmac
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from muggins_engine import Event, Game

from ..accounts.callers import Caller
from ..common.ids import derived_secret, digest
from ..common.problems import Problem
from .options import Options

# The words that the engine uses for these.
WINS = ("win", "lurch", "skunk", "double_skunk")
REASONS = ("target", "resigned", "timeout", "abandoned")
EVENT_TYPES = (
    *("joined", "cut_for_deal", "dealt", "discarded", "starter", "played", "go", "reset"),
    *("shown", "claimed", "scored", "passed", "missed", "timed_out", "finished", "rematch"),
)


def seat_token(secret: str, game_id: str, seat: int) -> str:
    return "mgt_" + derived_secret(secret.encode(), f"token:{game_id}:{seat}")


def seat_ticket(token_digest: bytes, game_id: str) -> str:
    return "mgr_" + derived_secret(token_digest, f"ticket:{game_id}")


class Seat(Struct, frozen=True, omit_defaults=True):
    """A person, a bot, or (with no name) an open seat."""

    name: str | None = None
    bot: str | None = None
    token_digest: bytes | None = None
    player_id: str | None = None
    # By the person's own request: a game that someone never really played stays off their record.
    has_discarded: bool = False
    # A rematch seats registered players unasked. This is set when one does anything but resign.
    has_accepted: bool = False
    # How often its switches have been set.
    changes: int = 0

    def opens_to(self, caller: Caller, game_id: str) -> bool:
        if self.token_digest is None:
            return False
        if caller.token is not None:
            return hmac.compare_digest(self.token_digest, digest(caller.token))
        if caller.ticket is not None:
            ticket = seat_ticket(self.token_digest, game_id)
            return hmac.compare_digest(ticket.encode(), caller.ticket.encode())
        return self.player_id is not None and self.player_id == caller.player_id


class Deadline(Struct, frozen=True):
    due: int
    # Outages before this moment have been allowed for.
    counted_from: int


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
    deadline: Deadline | None = None
    finished_at: int | None = None
    # Games won by each side before this one.
    earlier_series: tuple[int, ...] = ()
    rematch_id: str | None = None
    # Empty unless a `setup` chose them.
    starting_scores: tuple[int, ...] = ()

    @property
    def series(self) -> tuple[int, ...]:
        series, result = list(self.earlier_series or [0] * len(self.game.scores)), self.game.result
        if result and result.winner is not None:
            series[result.winner] += result.games_won
        return tuple(series)

    @property
    def recorded(self) -> bool:
        return self.options.recorded and not self.practice

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.name is None]

    @property
    def is_rematch(self) -> bool:
        return bool(self.earlier_series)

    def taking_part(self, seat: Seat) -> Seat:
        """The seat, once its player has shown that they want this game."""
        return replace(seat, has_accepted=True) if seat.player_id and self.is_rematch else seat

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def seat_of(self, caller: Caller) -> int:
        for number, seat in enumerate(self.seats):
            if seat.opens_to(caller, self.id):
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
    """Kept for a request with an `Idempotency-Key`: it made the events past `after`, to `last`."""

    seat: int
    fingerprint: bytes
    after: int
    last: int


class Update(NamedTuple):
    """A game and some of its events, to be shown to a seat or to a spectator (None)."""

    table: Table
    viewer: int | None
    events: list[Logged]
