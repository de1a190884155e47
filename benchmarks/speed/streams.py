"""One worker with 10,000 streams open, each on a game of its own."""

import asyncio
import random
import resource
import time
from collections.abc import AsyncIterator
from statistics import median, quantiles

from .figures import Figure
from .seats import Seat, new_game, sit_down
from .servers import service
from .wire import Call, Client, Connection

_STREAMS, _MOVES_A_SECOND, _SECONDS = 10_000, 500, 40
_OPENED_AT_ONCE = 50


class Listener:
    def __init__(self, seat: Seat, delays: list[float]) -> None:
        self.seat, self._delays = seat, delays
        self.move_due = 0.0

    async def open(self, port: int) -> None:
        self.connection = await Connection.to(port)
        path = f"/v1/games/{self.seat.view['id']}/stream"
        await self.connection.begin(Call(path, token=self.seat.token))
        await self.connection.next_chunk()
        self.task = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        while True:
            if (await self.connection.next_chunk()).startswith(b"id:"):
                self._delays.append(time.monotonic() - self.move_due)


async def streams() -> AsyncIterator[Figure]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    delays: list[float] = []
    with service() as server:
        async with server.client() as client:
            seats = await sit_down(client, [new_game("random")] * _STREAMS)
            listeners = [Listener(seat, delays) for seat in seats]
            before = server.worker.memory_info().rss
            for start in range(0, _STREAMS, _OPENED_AT_ONCE):
                some = listeners[start : start + _OPENED_AT_ONCE]
                await asyncio.gather(*(each.open(server.port) for each in some))
            random.Random(1).shuffle(listeners)
            busy = await server.cpu_for(_move_on_time(client, listeners)) / _SECONDS
            await asyncio.sleep(1)
            grown = server.worker.memory_info().rss - before
            for each in listeners:
                each.task.cancel()
                each.connection.writer.close()

    moves = _MOVES_A_SECOND * _SECONDS
    assert len(delays) == moves, f"{len(delays)} of {moves} moves reached their listener"
    yield Figure("Worker memory for each of 10,000 streams", grown / _STREAMS / 1000, "KB")
    p99 = quantiles(delays, n=100)[-1]
    note = (
        f"median {median(delays) * 1000:.1f}, most {max(delays) * 1000:.0f}; {busy:.0%} of a core"
    )
    yield Figure(
        "Move to listener at 500 a second, 99th percentile", p99 * 1000, "ms", 50, note=note
    )


async def _move_on_time(client: Client, listeners: list[Listener]) -> None:
    """A delay counts from when the move was due, so a stall is felt by every move behind it."""
    started, turns = time.monotonic(), iter(range(_MOVES_A_SECOND * _SECONDS))

    async def work(connection: Connection) -> None:
        for turn in turns:
            listener = listeners[turn % len(listeners)]
            listener.move_due = started + turn / _MOVES_A_SECOND
            await asyncio.sleep(listener.move_due - time.monotonic())
            listener.seat.view = (await connection.call(listener.seat.move()))["game"]

    await asyncio.gather(*map(work, client.connections))
