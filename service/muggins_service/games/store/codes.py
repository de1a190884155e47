"""Which game each join code leads to."""

from ...common.times import HOUR
from ...ratelimits.store import LIMIT_PREFIX
from ...redis.codec import Codec, encode
from ...redis.connection import PREFIX, Store

_STEM = f"{PREFIX}code:"
_CLOSED, _CLOSED_FOR = f"{LIMIT_PREFIX}closed:", HOUR
_GAME_ID: Codec[str] = Codec(str)


class CodeStore(Store):
    def take(self, code: str, game_id: str, lifetime: int) -> bool:
        return bool(
            self._confirmed.call("SET", _STEM + code, encode(game_id), "NX", "PX", lifetime)
        )

    def game_id(self, code: str) -> str | None:
        stored = self._confirmed.call("GET", _STEM + code)
        return _GAME_ID.decode(stored) if stored else None

    def release(self, code: str, game_id: str) -> None:
        """Free the code, unless it has gone to another game since."""
        self._confirmed.swap(_STEM + code, encode(game_id), b"")

    def note_closed(self, code: str) -> None:
        self._redis.call("SET", _CLOSED + code, 1, "PX", _CLOSED_FOR)

    def has_closed(self, code: str) -> bool:
        """Whether it was a right code within the last hour."""
        return bool(self._redis.call("EXISTS", _CLOSED + code))
