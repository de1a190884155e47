"""Measure Muggins against its targets. With no names, runs all but long_load (20 minutes)."""

import argparse
import asyncio
import gc
import platform
import sys
from collections.abc import AsyncIterator, Callable
from functools import partial

import psutil

from . import cost, lists, memory, neighbours, rated, seeks, site, streams, tournament
from .figures import Figure

Measure = Callable[[], AsyncIterator[Figure]]

MEASURES: dict[str, Measure] = {
    measure.__name__: measure
    for measure in (
        *(cost.moves, cost.keyed_moves, cost.batches, cost.expert, rated.rated_moves),
        *(seeks.seeks, streams.streams, memory.stored_game, lists.list_pages),
        *(tournament.tournament, neighbours.neighbours, site.site, memory.long_load),
    )
}


async def report(measures: list[Measure]) -> None:
    print(f"Python {platform.python_version()}, {psutil.cpu_count()} cores, {platform.machine()}")
    for measure in measures:
        async for figure in measure():
            print(figure, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(MEASURES))
    parser.add_argument(
        "--results",
        type=int,
        default=lists.RESULTS,
        help="in the larger store of list_pages and site (%(default)s); the smaller has a tenth",
    )
    arguments = parser.parse_args()
    names = arguments.names or [name for name in MEASURES if name != "long_load"]
    if unknown := [name for name in names if name not in MEASURES]:
        parser.error(f"there is no measure {unknown[0]!r}; choose from {', '.join(MEASURES)}")
    if arguments.results < lists.FEWEST_RESULTS:
        parser.error(
            f"--results must be at least {lists.FEWEST_RESULTS}, or pages would not be full"
        )
    if sys.platform != "linux":
        parser.error("this reads each process's CPU time from /proc, so it needs Linux")
    # A full collection here, with 10,000 streams open, would count as the service's delay.
    gc.set_threshold(700, 10, 1_000_000)
    measures = MEASURES | {
        each.__name__: partial(each, arguments.results) for each in (lists.list_pages, site.site)
    }
    asyncio.run(report([measures[name] for name in names]))


if __name__ == "__main__":
    main()
