"""Which game each join code leads to."""

from . import keys
from .codec import Codec, encode
from .connection import Connection

_GAME_ID: Codec[str] = Codec(str)


class Codes:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def take(self, code: str, game_id: str, lifetime: int) -> bool:
        return bool(self._redis.call("SET", keys.code(code), encode(game_id), "NX", "PX", lifetime))

    def game_id(self, code: str) -> str | None:
        stored = self._redis.call("GET", keys.code(code))
        return _GAME_ID.decode(stored) if stored else None

    def release(self, code: str, game_id: str) -> None:
        """Free the code, unless it has gone to another game since."""
        self._redis.swap(keys.code(code), encode(game_id), b"")
