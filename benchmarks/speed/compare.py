"""The CPU of a move in other checkouts of Muggins, as a multiple of its cost in the first.

Each checkout is served at once, and plays the same seeded games by turns, so that all of them
meet the same machine. They run on this environment's libraries.
"""

import argparse
import asyncio
import os
import subprocess
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import fmean

from .cost import Mover
from .seats import BATCH, finish, move_in_batches, move_singly, new_game, playing, sit_down
from .servers import code_of, service
from .wire import CONNECTIONS

# How the moves are sent, over how many connections, in how many games.
WAYS: dict[str, tuple[Mover, int, int]] = {
    "moves": (move_singly, CONNECTIONS, BATCH),
    "keyed_moves": (partial(move_singly, keyed=True), CONNECTIONS, BATCH),
    "lone_moves": (move_singly, 1, BATCH // 2),
    "batches": (move_in_batches, CONNECTIONS, 2 * BATCH),
}


async def cpu_of_a_move(checkouts: Sequence[Path], way: str) -> list[float]:
    move, connections, count = WAYS[way]
    games = [new_game("random", setup={"seed": str(seed)}) for seed in range(count)]
    async with AsyncExitStack() as stack:
        sides = []
        for checkout in checkouts:
            server = stack.enter_context(service(checkout))
            client = await stack.enter_async_context(server.client(connections))
            await finish(client, await sit_down(client, games[:50]))
            sides.append((server, client, await sit_down(client, games)))
        seconds, moves = [0.0] * len(sides), [0] * len(sides)
        turns = deque(enumerate(sides))
        while any(playing(seats) for _, _, seats in sides):
            turns.rotate()  # So that none always comes first.
            for index, (server, client, seats) in turns:
                moves[index] += len(playing(seats))
                seconds[index] += await server.cpu_for(move(client, playing(seats)))
    return [spent / made for spent, made in zip(seconds, moves, strict=True)]


def cpu_in_the_engine(checkouts: Sequence[Path]) -> list[float]:
    command = [sys.executable, "-m", "benchmarks.speed.engine"]
    rounds = [
        [float(subprocess.check_output(command, env=os.environ | code_of(x))) for x in checkouts]
        for _ in range(5)
    ]
    return [*map(fmean, zip(*rounds, strict=True))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path, metavar="CHECKOUT")
    ways = [*WAYS, "engine"]
    parser.add_argument("--way", action="append", choices=ways, help="all, unless given")
    arguments = parser.parse_args()
    for way in arguments.way or ways:
        if way == "engine":
            costs = cpu_in_the_engine(arguments.checkouts)
        else:
            costs = asyncio.run(cpu_of_a_move(arguments.checkouts, way))
        for checkout, cost in zip(arguments.checkouts, costs, strict=True):
            print(f"{way:<12}{cost / costs[0]:5.2f} ×{cost * 1e6:7,.0f} µs  {checkout}", flush=True)


if __name__ == "__main__":
    main()
