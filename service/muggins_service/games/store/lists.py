"""Lists of games that observers keep, such as the lobby: sorted sets of ids, each with a time."""

from typing import NamedTuple

from ...common.paging import LAST_PART, Cursor, Page
from ...redis.connection import PREFIX, Store
from ..table import Table
from .games import GameStore

# Later than any real time. A game with this is in its list, but on none of its pages.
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

    def undated(self, name: str) -> list[str]:
        found = self._redis.call("ZRANGE", PREFIX + name, UNDATED, "+inf", "BYSCORE")
        return [game_id.decode() for game_id in found]

    def latest(self, name: str, limit: int, before: Listed | None) -> list[Listed]:
        before = before or Listed(UNDATED - 1, "")
        ties = self._redis.call("ZCOUNT", PREFIX + name, before.time, before.time)
        flat = self._redis.call(
            *("ZRANGE", PREFIX + name, before.time, "-inf", "BYSCORE", "REV"),
            *("LIMIT", 0, limit + ties, "WITHSCORES"),
        )
        found = map(Listed, map(int, flat[1::2]), map(bytes.decode, flat[::2]))
        return [listed for listed in found if listed < before][:limit]

    def page(self, name: str, limit: int, after: Cursor | None) -> Page[Table]:
        """The latest games first. Those that have expired are left out."""
        listed = self.latest(name, limit + 1, Listed(after.time, after.id) if after else None)
        tables = GameStore(self._redis).tables([each.game_id for each in listed[:limit]])
        if len(listed) <= limit:
            return Page(tables, None)
        # With no room left on this page, the next must start just ahead of the first game.
        time, game_id = listed[limit - 1] if limit else (listed[0].time + 1, "")
        return Page(tables, Cursor(LAST_PART, time, game_id))
