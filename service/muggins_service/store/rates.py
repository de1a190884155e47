"""Lets the `limits` library count through the store's own connection, timeouts and errors."""

import time

from limits.storage import Storage

from . import keys
from .connection import Connection, Script, StoreUnavailable

_COUNT_HIT = Script("count_hit")


class Rates(Storage):
    STORAGE_SCHEME = None

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._redis = connection

    @property
    def base_exceptions(self) -> type[Exception]:
        return StoreUnavailable

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        return int(self._redis.run(_COUNT_HIT, (keys.rate(key),), amount, expiry))

    def get(self, key: str) -> int:
        return int(self._redis.call("GET", keys.rate(key)) or 0)

    def get_expiry(self, key: str) -> float:
        return time.time() + max(int(self._redis.call("PTTL", keys.rate(key))), 0) / 1000

    def check(self) -> bool:
        return all(self._redis.call_primaries("PING"))

    def clear(self, key: str) -> None:
        self._redis.call("DEL", keys.rate(key))

    def reset(self) -> None:
        raise NotImplementedError("counters expire by themselves")
