"""Lists of games that observers keep, such as the lobby: sorted sets of ids, each with a time."""

from collections.abc import Iterable
from typing import NamedTuple

from ...common.paging import LAST_PART, Cursor, Page
from ...redis.connection import PREFIX, Store
from ..table import Table
from .games import GameStore

# Later than any real time. Games at this or beyond are in their list, but not among its `latest`.
UNDATED = 10**15


class Listed(NamedTuple):
    time: int
    game_id: str


class ListStore(Store):
    def add(self, name: str, listed: Listed) -> None:
        """If the game is there already, this can only lower its time."""
        self._redis.call("ZADD", PREFIX + name, "LT", *listed)

    def remove(self, name: str, game_id: str) -> None:
        self._redis.call("ZREM", PREFIX + name, game_id)

    def move(self, name: str, listed: Listed) -> None:
        """Give a game another time, if it is there."""
        self._redis.call("ZADD", PREFIX + name, "XX", *listed)

    def undated(self, name: str, limit: int) -> list[str]:
        span = (UNDATED, UNDATED, "BYSCORE", "LIMIT", 0, limit)
        return [game_id.decode() for game_id in self._redis.call("ZRANGE", PREFIX + name, *span)]

    def latest(self, name: str, limit: int, before: Listed | None) -> list[Listed]:
        before = before or Listed(UNDATED - 1, "")
        found = self._range(name, limit, before.time, "-inf", "REV")
        return [listed for listed in found if listed < before][:limit]

    def earliest(self, name: str, limit: int, after: Listed, until: int) -> list[Listed]:
        found = self._range(name, limit, after.time, f"({until}")
        return [listed for listed in found if listed > after][:limit]

    def _range(self, name: str, limit: int, start: int, end: str, *order: str) -> Iterable[Listed]:
        """All at the time `start`, some of which an earlier page had, and `limit` more."""
        ties = self._redis.call("ZCOUNT", PREFIX + name, start, start)
        span = (PREFIX + name, start, end, "BYSCORE")
        flat = self._redis.call("ZRANGE", *span, *order, "LIMIT", 0, limit + ties, "WITHSCORES")
        # Some servers write a large score with an exponent.
        times = (int(float(score)) for score in flat[1::2])
        return map(Listed, times, map(bytes.decode, flat[::2]))

    def page(self, name: str, limit: int, after: Cursor | None) -> Page[Table]:
        """The latest games first. Those that have expired are left out."""
        listed = self.latest(name, limit + 1, Listed(after.time, after.id) if after else None)
        tables = GameStore(self._redis).tables([each.game_id for each in listed[:limit]])
        if len(listed) <= limit:
            return Page(tables, None)
        # With no room left on this page, the next must start just ahead of the first game.
        time, game_id = listed[limit - 1] if limit else (listed[0].time + 1, "")
        return Page(tables, Cursor(LAST_PART, time, game_id))
