"""Registered players, and the people and bots whom records are kept of and against."""

from typing import NamedTuple

from msgspec import Struct

from .credentials import digest
from .names import name_key
from .table import Seat, Table


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    key_digest: bytes
    # What lets a repeat of the request that issued the key be given the same one.
    salt: str
    issued_at: int
    request_digest: bytes
    previous_key_digest: bytes = b""

    @property
    def id(self) -> str:
        return player_id(self.name)


def player_id(name: str) -> str:
    return digest(name_key(name)).hex()


class Opponent(NamedTuple):
    name: str
    bot: str | None
    verified: bool

    @property
    def key(self) -> str:
        """Sorts by name, and tells a guest from a registered player or a bot of that name."""
        kind = "bot" if self.bot else "verified" if self.verified else "guest"
        return f"{name_key(self.name)}\n{kind}"


class Standing(NamedTuple):
    wins: int
    losses: int
    games_won: int
    games_lost: int


def opponent_in(seat: Seat) -> Opponent:
    assert seat.name is not None
    name = seat.bot.title() if seat.bot else seat.name
    return Opponent(name, seat.bot, seat.player_id is not None)


def record_owner(name: str, club: str | None, verified: bool) -> str:
    return digest(f"{name_key(name)}\n{name_key(club or '')}\n{verified}").hex()


def enters_the_records(table: Table) -> bool:
    result = table.game.result
    return (
        result is not None
        and result.winner is not None
        and table.recorded
        and len(table.seats) == 2
        and all(seat.bot or seat.has_discarded for seat in table.seats)
    )
