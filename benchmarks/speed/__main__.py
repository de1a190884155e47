"""Measure Muggins against its targets. With no names, runs all but long_load (20 minutes)."""

import argparse
import asyncio
import gc
import platform
import sys

import psutil

from . import cost, engine, growth, memory, neighbours, start, streams

MEASURES = {
    measure.__name__: measure
    for measure in (
        *(cost.moves, cost.keyed_moves, cost.lone_moves, cost.batches, cost.expert),
        *(growth.long_games, growth.full_store, streams.streams, memory.stored_game),
        *(neighbours.neighbours, engine.engine, start.start, memory.long_load),
    )
}


async def report(names: list[str]) -> None:
    print(f"Python {platform.python_version()}, {psutil.cpu_count()} cores, {platform.machine()}")
    for name in names:
        async for figure in MEASURES[name]():
            print(figure, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(MEASURES))
    names = parser.parse_args().names or [name for name in MEASURES if name != "long_load"]
    if unknown := [name for name in names if name not in MEASURES]:
        parser.error(f"there is no measure {unknown[0]!r}; choose from {', '.join(MEASURES)}")
    if sys.platform != "linux":
        parser.error("this reads each process's CPU time from /proc, so it needs Linux")
    # A full collection here, with 10,000 streams open, would count as the service's delay.
    gc.set_threshold(700, 10, 1_000_000)
    asyncio.run(report(names))


if __name__ == "__main__":
    main()
