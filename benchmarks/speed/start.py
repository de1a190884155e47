"""How long the commands take to start, by the clock."""

import subprocess
import time
from collections.abc import AsyncIterator
from statistics import median

from .figures import Figure
from .servers import MUGGINS, muggins

_TRIES = 7


def _serve() -> float:
    started = time.monotonic()
    with muggins(workers=None):
        return time.monotonic() - started


def _score() -> float:
    started = time.monotonic()
    subprocess.run(
        [MUGGINS, "score", "5h", "5d", "5c", "js", "5s"], check=True, capture_output=True
    )
    return time.monotonic() - started


async def start() -> AsyncIterator[Figure]:
    yield Figure("muggins serve, to ready", median(_serve() for _ in range(_TRIES)), "s", 2)
    yield Figure("muggins score", median(_score() for _ in range(_TRIES)), "s", 0.3)
