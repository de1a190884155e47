"""The memory that history, standings and an app's lists take in Redis."""

import multiprocessing
import random
import tempfile
import time
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from muggins_service.common.times import SECOND

from .figures import Figure
from .filling import Fixture, filling, guest

_GAMES, _REGULARS = 2000, 20
# Enough that each meeting each makes about as many games.
_ROUND_ROBIN = 64
_ROW_BYTES = 300


class Sizes(NamedTuple):
    rows: int
    history: int
    history_traces: int
    standings: int
    apps_lists: int


def _leagues() -> dict[str, list[list[int]]]:
    """Who sits at each game."""
    luck = random.Random(0)
    pairs = [list(pair) for pair in combinations(range(_ROUND_ROBIN), 2)]
    luck.shuffle(pairs)
    return {
        "regulars": [luck.sample(range(_REGULARS), 2) for _ in range(_GAMES)],
        "regulars, four seats": [luck.sample(range(_REGULARS), 4) for _ in range(_GAMES)],
        "each opponent once": pairs,
        "one game each": [[2 * number, 2 * number + 1] for number in range(_GAMES)],
    }


def _sizes_after(games: list[list[int]]) -> Sizes:
    fixtures = [
        Fixture(list(map(guest, people)), tag=f"table-{number % 10}")
        for number, people in enumerate(games)
    ]
    with tempfile.TemporaryDirectory() as folder, filling(Path(folder)) as filler:
        filler.finish(fixtures, int(time.time() * SECOND))
        return _weigh(filler.redis)


def _weigh(redis: Any) -> Sizes:
    def keys(pattern: str) -> set[bytes]:
        return set(redis.scan_iter(f"muggins:{pattern}", 1000))

    def size(pattern: str) -> int:
        return sum(redis.memory_usage(key, samples=0) for key in keys(pattern))

    # History and standings share the traces. History is charged all but the standings' entries.
    all_traces = size("traces:*")
    for key in keys("traces:*"):
        for kind in "league", "own_league":
            redis.zremrangebylex(key, f"[{kind}:", f"({kind};")
    history_traces = size("traces:*")
    return Sizes(
        rows=sum(map(redis.zcard, keys("history:*"))),
        history=size("history:*") + history_traces,
        history_traces=history_traces,
        standings=size("league:*") + all_traces - history_traces,
        # That queue holds the jobs which take each game out of the lists when it expires.
        apps_lists=size("games_of:*") + size("{agenda}:upkeep"),
    )


async def list_sizes() -> AsyncIterator[Figure]:
    leagues = _leagues()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        weighed = list(pool.map(_sizes_after, leagues.values()))
    for (league, games), sizes in zip(leagues.items(), weighed, strict=True):
        assert sizes.rows == sum(map(len, games))
        note = (
            f"{sizes.history_traces / sizes.rows:,.0f} of them in traces; "
            f"{sizes.history / len(games):,.0f} a game"
        )
        a_row = sizes.history / sizes.rows
        yield Figure(f"A history row: {league}", a_row, "bytes", _ROW_BYTES, note=note)
        yield Figure("  A game in the standings", sizes.standings / len(games), "bytes")
        yield Figure("  A game in the app's lists", sizes.apps_lists / len(games), "bytes")
