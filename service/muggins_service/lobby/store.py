"""The lobby: a sorted set of games' ids, by when they were created."""

from ..common.paging import LAST_PART, Cursor, Page
from ..common.times import NEVER
from ..games.store.games import GameStore
from ..games.table import Table
from ..redis.connection import PREFIX, Store

_LOBBY = f"{PREFIX}lobby"


class LobbyStore(Store):
    def add(self, table: Table) -> None:
        self._redis.call("ZADD", _LOBBY, table.created_at, table.id)

    def remove(self, game_id: str) -> None:
        self._redis.call("ZREM", _LOBBY, game_id)

    def page(self, limit: int, after: Cursor | None) -> Page[Table]:
        """The latest games first. Those that have expired are left out."""
        before = (after.time, after.id) if after else (NEVER, "")
        # An earlier page may have had some of those that were created at the cursor's very time.
        ties = self._redis.call("ZCOUNT", _LOBBY, before[0], before[0])
        span = (before[0], "-inf", "BYSCORE", "REV", "LIMIT", 0, limit + 1 + ties, "WITHSCORES")
        flat = self._redis.call("ZRANGE", _LOBBY, *span)
        # Some servers write a large score with an exponent.
        found = zip((int(float(x)) for x in flat[1::2]), map(bytes.decode, flat[::2]), strict=True)
        listed = [each for each in found if each < before]
        tables = GameStore(self._redis).tables([game_id for _, game_id in listed[:limit]])
        return Page(tables, Cursor(LAST_PART, *listed[limit - 1]) if len(listed) > limit else None)
