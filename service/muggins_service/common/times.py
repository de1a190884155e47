"""Times are whole milliseconds since 1970 inside the service, and RFC 3339 outside."""

import time
from functools import lru_cache

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def now() -> int:
    return time.time_ns() // 1_000_000


@lru_cache(maxsize=256)
def rfc3339(moment: int) -> str:
    return f"{_to_the_second(moment // SECOND)}.{moment % SECOND:03}Z"


@lru_cache(maxsize=256)
def _to_the_second(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))
