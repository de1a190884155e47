"""Lets the `limits` library count in Redis, or in the worker's memory while Redis can't.

Counting is a write. Without the second place, a full Redis would stop every limited read.
"""

import time
from contextlib import suppress

from limits.storage import MemoryStorage, Storage

from ..common.problems import StoreUnavailable
from ..redis.connection import PREFIX, Connection, Script, Store
from ..service import ExportRule

# Begins every key that only serves a limit.
LIMIT_PREFIX = f"{PREFIX}rate:"
EXPORT_RULE = ExportRule(f"{LIMIT_PREFIX}.*", skipped=True)
_COUNT_HIT = Script(__file__, "count_hit")


class RateStore(Store, Storage):
    STORAGE_SCHEME = None

    def __init__(self, connection: Connection) -> None:
        Store.__init__(self, connection)
        Storage.__init__(self)
        self._memory = MemoryStorage()

    @property
    def base_exceptions(self) -> type[Exception]:
        return StoreUnavailable

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with suppress(StoreUnavailable):
            return int(self._redis.run(_COUNT_HIT, (LIMIT_PREFIX + key,), amount, expiry))
        return self._memory.incr(key, expiry, amount)

    def get(self, key: str) -> int:
        with suppress(StoreUnavailable):
            return int(self._redis.call("GET", LIMIT_PREFIX + key) or 0) + self._memory.get(key)
        return self._memory.get(key)

    def get_expiry(self, key: str) -> float:
        with suppress(StoreUnavailable):
            if (left := self._redis.call("PTTL", LIMIT_PREFIX + key)) > 0:
                return time.time() + int(left) / 1000
        return self._memory.get_expiry(key)

    def check(self) -> bool:
        return all(self._redis.call_primaries("PING"))

    def clear(self, key: str) -> None:
        self._redis.call("DEL", LIMIT_PREFIX + key)

    def reset(self) -> None:
        raise NotImplementedError("counters expire by themselves")
