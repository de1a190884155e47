"""Which game each join code leads to, and what became of those that have closed."""

from ...common.times import HOUR
from ...redis.codec import Codec, encode
from ...redis.connection import PREFIX, Store

FULL, EXPIRED = "full", "expired"
_STEM = f"{PREFIX}code:"
_CLOSED, _CLOSED_FOR = f"{PREFIX}closed:", HOUR
_TEXT: Codec[str] = Codec(str)


class CodeStore(Store):
    def take(self, code: str, game_id: str, lifetime: int) -> bool:
        if not self._confirmed.call("SET", _STEM + code, encode(game_id), "NX", "PX", lifetime):
            return False
        # Nothing runs when a code expires, so what is to be said of it then is written now.
        self._redis.call("SET", _CLOSED + code, encode(EXPIRED), "PX", lifetime + _CLOSED_FOR)
        return True

    def game_id(self, code: str) -> str | None:
        stored = self._confirmed.call("GET", _STEM + code)
        return _TEXT.decode(stored) if stored else None

    def close(self, code: str, game_id: str, status: str) -> None:
        """Free the code, unless it has gone to another game since."""
        self._redis.call("SET", _CLOSED + code, encode(status), "PX", _CLOSED_FOR)
        self._confirmed.swap(_STEM + code, encode(game_id), b"")

    def closed_as(self, code: str) -> str | None:
        """For a code that leads to no game: FULL or EXPIRED, if it did within the last hour."""
        stored = self._redis.call("GET", _CLOSED + code)
        return _TEXT.decode(stored) if stored else None
