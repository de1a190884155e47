"""Lists of games: the lobby, and each registered player's."""

from typing import NamedTuple

from . import keys
from .connection import Connection

# Later than any real time, so that finishing can only lower a game's place.
UNFINISHED = 10**15


class Entry(NamedTuple):
    time: int
    game_id: str


class Listing:
    """A player's games by when they finished, or with no player the lobby, by when they began."""

    def __init__(self, connection: Connection, player_id: str = "") -> None:
        self._redis = connection
        self._key = keys.games_of(player_id) if player_id else keys.LOBBY

    def add(self, entry: Entry) -> None:
        self._redis.call("ZADD", self._key, "LT", entry.time, entry.game_id)

    def remove(self, game_id: str) -> None:
        self._redis.call("ZREM", self._key, game_id)

    def unfinished(self) -> list[str]:
        found = self._redis.call("ZRANGE", self._key, UNFINISHED, "+inf", "BYSCORE")
        return [game_id.decode() for game_id in found]

    def latest(self, limit: int, before: Entry | None) -> list[Entry]:
        """The latest entries that come before `before`, leaving out the unfinished."""
        before = before or Entry(UNFINISHED - 1, "")
        ties = self._redis.call("ZCOUNT", self._key, before.time, before.time)
        flat = self._redis.call(
            *("ZRANGE", self._key, before.time, "-inf", "BYSCORE", "REV"),
            *("LIMIT", 0, limit + ties, "WITHSCORES"),
        )
        entries = map(Entry, map(int, flat[1::2]), map(bytes.decode, flat[::2]))
        return [entry for entry in entries if entry < before][:limit]
