"""What other users feel while one address does its worst, with the limits on."""

import asyncio
import multiprocessing
import os
import re
import secrets
import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median, quantiles

from .figures import Figure
from .hog import WAYS, Hog
from .seats import Seat, new_game
from .servers import service
from .wire import Call, Connection

_USERS, _MOVES_A_SECOND = 10, 80
_SECONDS, _QUIET_SECONDS = 12, 4


class Users:
    """Each has an address and a game of its own."""

    async def sit_down(self, port: int) -> None:
        sources = (f"127.0.1.{number + 1}" for number in range(_USERS))
        self._connections = [await Connection.to(port, source) for source in sources]
        self._seats = [await _new_seat(each) for each in self._connections]

    async def delays(self, seconds: int) -> list[float]:
        """A delay counts from when the move was due, so a stall is felt by every move behind it."""
        started, delays = time.monotonic(), []

        async def play(user: int) -> None:
            connection = self._connections[user]
            for turn in range(user, seconds * _MOVES_A_SECOND, _USERS):
                if not self._seats[user].is_playing:
                    self._seats[user] = await _new_seat(connection)
                seat, due = self._seats[user], started + turn / _MOVES_A_SECOND
                await asyncio.sleep(due - time.monotonic())
                seat.view = (await connection.call(seat.move()))["game"]
                delays.append((time.monotonic() - due) * 1000)

        await asyncio.gather(*map(play, range(_USERS)))
        return delays


async def _new_seat(connection: Connection) -> Seat:
    created = await connection.call(Call("/v1/games", new_game("random")))
    return Seat(created["tokens"][0], created["game"])


def _hog_beside(hog: Hog, way: str) -> None:
    os.nice(19)  # It stands for another machine, so it should take no CPU from the service.
    hog.run(way, _SECONDS)


async def neighbours() -> AsyncIterator[Figure]:
    api_key, quiet, loud = secrets.token_hex(16), [], {}
    with service(None, None, MUGGINS_RATE_LIMITS="on", MUGGINS_API_KEYS=api_key) as server:
        hog, users = Hog(server.port, api_key), Users()
        await hog.prepare()
        await users.sit_down(server.port)
        await users.delays(1)
        for way in WAYS:
            if "clocks" not in loud:
                quiet += await users.delays(_QUIET_SECONDS)
            process = multiprocessing.get_context("fork").Process(
                target=_hog_beside, args=(hog, way)
            )
            process.start()
            loud[way] = await users.delays(_SECONDS)
            await asyncio.to_thread(process.join)
            if process.exitcode:
                raise SystemExit(f"the hog failed at {way}")
            await users.delays(3)  # Until what it left waiting has been dealt with.
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.worker.pid}/status").read_text())

    assert peak is not None
    yield Figure("Others' 99th percentile, quiet", _p99(quiet), "ms", note=_median(quiet))
    for way, delays in loud.items():
        note = f"{_p99(delays):.1f} ms; {_median(delays)}"
        yield Figure(
            f"Beside: {way.replace('_', ' ')}", _p99(delays) / _p99(quiet), "×", 3, note=note
        )
    yield Figure("The worker's memory at its highest", int(peak[1]) / 1024, "MB", 300)


def _p99(delays: list[float]) -> float:
    return quantiles(delays, n=100)[-1]


def _median(delays: list[float]) -> str:
    return f"median {median(delays):.1f}, of {len(delays):,} moves"
