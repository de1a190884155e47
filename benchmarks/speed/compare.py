"""The CPU of a move in other checkouts of Muggins, as a multiple of its cost in the first.

Each checkout is served at once, and plays as many games by turns, so that all of them
meet the same machine. They run on this environment's libraries. The cards are left to chance,
since a seeded game is never recorded.
"""

import argparse
import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

from .cost import Mover
from .seats import BATCH, finish, move_in_batches, move_singly, new_game, playing, sit_down
from .servers import service

# How the moves are sent, against which bot, in how many games.
WAYS: dict[str, tuple[Mover, str, int]] = {
    "moves": (move_singly, "random", BATCH),
    "keyed_moves": (partial(move_singly, keyed=True), "random", BATCH),
    "batches": (move_in_batches, "random", 2 * BATCH),
    "expert": (move_in_batches, "expert", 2 * BATCH),
}
# So that taking a finished game out of Redis is paid for within the run.
_SHORT_STAYS = {"MUGGINS_KEEP_FINISHED_SECONDS": "3"}
_SETTLING_SECONDS = 6


async def cpu_of_a_move(checkouts: Sequence[Path], way: str) -> list[float]:
    """All that games cost, from their creation until they have left Redis, over their moves."""
    move, bot, count = WAYS[way]
    games = [new_game(bot, f"Guest {number % 20}") for number in range(count)]
    async with AsyncExitStack() as stack:
        servers = [stack.enter_context(service(each, None, **_SHORT_STAYS)) for each in checkouts]
        for server in servers:
            async with server.client() as client:
                await finish(client, await sit_down(client, games[:50]))
        await asyncio.sleep(_SETTLING_SECONDS)
        clients = [await stack.enter_async_context(x.client()) for x in servers]
        before, moves = [server.cpu_seconds() for server in servers], [0] * len(servers)
        turns = deque([(n, x, await sit_down(x, games)) for n, x in enumerate(clients)])
        while any(playing(seats) for _, _, seats in turns):
            turns.rotate()  # So that none always comes first.
            for index, client, seats in turns:
                moves[index] += len(playing(seats))
                await move(client, playing(seats))
        await asyncio.sleep(_SETTLING_SECONDS)
        spent = [x.cpu_seconds() - start for x, start in zip(servers, before, strict=True)]
    return [seconds / made for seconds, made in zip(spent, moves, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path, metavar="CHECKOUT")
    parser.add_argument("--way", action="append", choices=WAYS, help="all, unless given")
    arguments = parser.parse_args()
    for way in arguments.way or WAYS:
        costs = asyncio.run(cpu_of_a_move(arguments.checkouts, way))
        for checkout, cost in zip(arguments.checkouts, costs, strict=True):
            print(f"{way:<12}{cost / costs[0]:5.2f} ×{cost * 1e6:7,.0f} µs  {checkout}", flush=True)


if __name__ == "__main__":
    main()
