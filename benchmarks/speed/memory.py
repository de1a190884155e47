"""The memory of a stored game, and of a worker under a long load."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from itertools import count
from statistics import mean
from typing import Any

from .figures import Figure
from .seats import BATCH, finish, move_singly, new_game, playing, sit_down
from .servers import Server, service
from .streams import Listener
from .wire import Call

_MINUTES, _WARM_UP_MINUTES = 20, 5
# What is left of a game's keys once the first day is over, and what is kept for good.
_PARTS = {"game": "game", "events": "game", "receipts": "day", "request": "day", "record": "record"}


async def stored_game() -> AsyncIterator[Figure]:
    """Each game is under a new name, with an Idempotency-Key on every request."""
    with service() as server:
        async with server.client() as client:
            games = (new_game("random", f"Player {number}") for number in range(BATCH))
            seats = await sit_down(client, games, keyed=True)
            while unfinished := playing(seats):
                await move_singly(client, unfinished, keyed=True)
        redis: Any = server.redis
        sizes: Counter[str | None] = Counter()
        for key in set(redis.scan_iter()):
            words = key.decode().split(":")
            part = _PARTS.get(words[2] if words[1].startswith("{") else words[1])
            sizes[part] += redis.memory_usage(key, samples=0)
    each = {part: size / BATCH / 1000 for part, size in sizes.items()}
    note = f"{mean(seat.view['seq'] for seat in seats):.0f} events"
    yield Figure("A finished game in Redis, with its events", each["game"], "KB", 8, note=note)
    yield Figure("Its receipts, for the first day", each["day"], "KB")
    yield Figure("A new player's record", each["record"], "KB")


async def long_load() -> AsyncIterator[Figure]:
    with service() as server:
        load, sizes = asyncio.create_task(_mixed_load(server)), []
        for _ in range(_MINUTES):
            await asyncio.sleep(60)
            sizes.append(server.worker.memory_info().rss / 1e6)
        games = await load
    note = f"{games:,} games; MB by the minute: {' '.join(f'{size:.1f}' for size in sizes)}"
    growth = sizes[-1] / sizes[_WARM_UP_MINUTES - 1]
    yield Figure("Worker memory after 20 minutes against 5", growth, "×", 1.02, note=note)


async def _mixed_load(server: Server) -> int:
    """Whole games under new names: watched, singly with keys, and in batches against expert."""
    stop, names = time.monotonic() + _MINUTES * 60, count()
    bots = [("random", True)] * 100 + [("expert", False)] * 100
    async with server.client() as client:
        while time.monotonic() < stop:
            games = [new_game(bot, f"Player {next(names)}", recorded=kept) for bot, kept in bots]
            seats = await sit_down(client, games, keyed=True)
            listeners = [Listener(seat, []) for seat in seats[::4]]
            await asyncio.gather(*(each.open(server.port) for each in listeners))
            while unfinished := playing(seats[:100]):
                await move_singly(client, unfinished, keyed=True)
            await finish(client, seats)
            reads = [
                {"game_id": seat.view["id"], "action": "events", "after": seat.view["seq"]}
                for seat in seats
            ]
            await client.call_all([Call("/v1/batch", {"items": reads})] * 6)
            await client.call_all(
                Call(f"/v1/games/{seat.view['id']}/{part}", token=seat.token)
                for seat in seats[::20]
                for part in ("events", "result", "analysis")
            )
            for each in listeners:
                each.task.cancel()
                each.connection.writer.close()
    return next(names)
