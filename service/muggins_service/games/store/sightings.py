"""Which seats have been shown a game, where that is not known from their moves."""

from ...ratelimits.store import LIMIT_PREFIX
from ...redis.connection import PREFIX, Store


def _dealt(game_id: str, seat: int) -> str:
    return f"{PREFIX}{{{game_id}}}:shown:{seat}"


def _hosting(game_id: str) -> str:
    """It is not worth exporting."""
    return f"{LIMIT_PREFIX}hosting:{game_id}"


class SightingStore(Store):
    def note_shown(self, game_id: str, seat: int, lifetime: int) -> None:
        self._replicated.call("SET", _dealt(game_id, seat), "", "PX", lifetime)

    def was_shown(self, game_id: str, seat: int) -> bool:
        return bool(self._redis.call("EXISTS", _dealt(game_id, seat)))

    def note_host(self, game_id: str, lifetime: int) -> None:
        self._redis.call("SET", _hosting(game_id), "", "PX", lifetime)

    def has_host(self, game_id: str) -> bool:
        return bool(self._redis.call("EXISTS", _hosting(game_id)))
