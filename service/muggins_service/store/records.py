"""Each person's wins and losses. They never expire."""

from ..model.players import Opponent, Standing
from ..model.table import Table
from ..model.times import now
from . import keys
from .codec import FORMAT, Codec, UnknownFormat, encode
from .connection import Connection, Script

_COUNT_GAME = Script("count_game")
_OPPONENT: Codec[Opponent] = Codec(Opponent)


class Records:
    def __init__(self, connection: Connection, confirmed: Connection) -> None:
        self._redis, self._confirmed = connection, confirmed

    def count(self, owner: str, table: Table, opponent: Opponent, won: bool) -> None:
        """Safe to repeat: a game is counted once for each owner."""
        assert table.game.result is not None
        newer_format = self._confirmed.run(
            _COUNT_GAME,
            (keys.counted(owner, table.id), *keys.record(owner)),
            max(table.expires_at - now(), 1),
            *(opponent.key, encode(opponent), FORMAT),
            *(("wins", "games_won") if won else ("losses", "games_lost")),
            table.game.result.games_won,
        )
        _check_format(newer_format)

    def read(
        self, owner: str, limit: int, after: str | None
    ) -> tuple[Standing, list[tuple[Opponent, Standing]]]:
        """The totals, and the opponents whose keys come next after `after`."""
        record, opponents = keys.record(owner)
        start = "-" if after is None else f"({after}"
        found = self._redis.call("ZRANGE", opponents, start, "+", "BYLEX", "LIMIT", 0, limit)
        scopes = ["", *(f":{key.decode()}" for key in found)]
        names = ("opponent", *Standing._fields)
        stored_format, *flat = self._redis.call(
            "HMGET", record, "format", *(name + each for each in scopes for name in names)
        )
        _check_format(stored_format)
        rows = [flat[start : start + len(names)] for start in range(0, len(flat), len(names))]
        standings = [Standing(*(int(count or 0) for count in row[1:])) for row in rows]
        against = [_OPPONENT.decode(row[0]) for row in rows[1:]]
        return standings[0], list(zip(against, standings[1:], strict=True))


def _check_format(stored: bytes | None) -> None:
    if stored is not None and int(stored) > FORMAT:
        raise UnknownFormat(f"format {int(stored)}")
