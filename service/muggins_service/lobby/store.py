"""Two sorted sets of games' ids, each read from its highest score down."""

from ..common.paging import LAST_PART, Cursor
from ..common.times import NEVER
from ..redis.connection import PREFIX, Store

OPEN, IN_PLAY = f"{PREFIX}lobby", f"{PREFIX}in_play"


class LobbyStore(Store):
    def add(self, which: str, game_id: str, score: int) -> None:
        self._redis.call("ZADD", which, score, game_id)

    def remove(self, which: str, game_id: str) -> None:
        self._redis.call("ZREM", which, game_id)

    def read(self, which: str, most: int, after: Cursor | None) -> list[Cursor]:
        before = (after.time, after.id) if after else (NEVER, "")
        # An earlier page may have had some of those with the cursor's very score.
        ties = self._redis.call("ZCOUNT", which, before[0], before[0])
        span = (before[0], "-inf", "BYSCORE", "REV", "LIMIT", 0, most + ties, "WITHSCORES")
        flat = self._redis.call("ZRANGE", which, *span)
        # Some servers write a large score with an exponent.
        found = zip((int(float(x)) for x in flat[1::2]), map(bytes.decode, flat[::2]), strict=True)
        return [Cursor(LAST_PART, *each) for each in found if each < before][:most]
