"""Lets the `limits` library count through the store's own connection, timeouts and errors."""

import time

from limits.storage import Storage

from ..common.problems import StoreUnavailable
from ..redis.connection import PREFIX, Connection, Script, Store
from ..service import ExportRule

_STEM = f"{PREFIX}rate:"
EXPORT_RULE = ExportRule(f"{_STEM}.*", skipped=True)
_COUNT_HIT = Script(__file__, "count_hit")


class RateStore(Store, Storage):
    STORAGE_SCHEME = None

    def __init__(self, connection: Connection) -> None:
        Store.__init__(self, connection)
        Storage.__init__(self)

    @property
    def base_exceptions(self) -> type[Exception]:
        return StoreUnavailable

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        return int(self._redis.run(_COUNT_HIT, (_STEM + key,), amount, expiry))

    def get(self, key: str) -> int:
        return int(self._redis.call("GET", _STEM + key) or 0)

    def get_expiry(self, key: str) -> float:
        return time.time() + max(int(self._redis.call("PTTL", _STEM + key)), 0) / 1000

    def check(self) -> bool:
        return all(self._redis.call_primaries("PING"))

    def clear(self, key: str) -> None:
        self._redis.call("DEL", _STEM + key)

    def reset(self) -> None:
        raise NotImplementedError("counters expire by themselves")
