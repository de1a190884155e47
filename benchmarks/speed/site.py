"""A whole site on PostgreSQL: how many people it carries with 99% of moves heard within 100 ms.

Each seeks a rated game, plays it on a stream at a person's pace, reads the opponent's profile, the
leaderboard and the standings, and seeks again. More come until too many moves are late.
"""

import asyncio
import random
import resource
import secrets
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator
from itertools import count
from statistics import quantiles
from typing import Any

import msgspec

from muggins_service.common.times import now

from .figures import Figure
from .filling import fill, play_originals
from .lists import RESULTS, rebuild, vacuum
from .seats import Seat
from .servers import Server, new_database, workers_on
from .wire import Call, Connection

# With this mean, a game takes about seven minutes.
_THINKING_SECONDS = 5
_AT_A_STEP, _SECONDS_A_STEP, _HEARD_WITHIN = 400, 30, 0.1
_EVENTS_A_GAME = 290


class Site:
    def __init__(self, server: Server) -> None:
        self._server, self._people = server, list[asyncio.Task[None]]()
        # By game and seat: when each of that seat's moves was due, until its opponent hears it.
        self._unheard: dict[tuple[str, int], deque[float]] = defaultdict(deque)
        # Newcomers by name, until they have slowed down, and the games that they began with.
        self._hurrying, self._first_games = set[str](), set[str]()
        self._delays, self._games = list[float](), 0

    async def step(self) -> tuple[float, str]:
        """Let more people in. Gives the 99th percentile, and a line about the step."""
        for _ in range(_AT_A_STEP):
            self._hurrying.add(name := f"P{secrets.token_hex(6)}")
            self._people.append(asyncio.create_task(self._visit(name)))
            # A few at a time, so that those who are playing don't run out of time.
            while len(self._hurrying) > 20:
                await self._wait(0.01)
        while len(self._hurrying) > 1:
            await self._wait(0.1)
        await self._wait(_THINKING_SECONDS)
        self._delays, self._games = [], 0
        busy = await self._server.cpu_for(self._wait(_SECONDS_A_STEP)) / _SECONDS_A_STEP
        moves, p99 = len(self._delays), quantiles(self._delays, n=100)[-1]
        return p99, (
            f"{len(self._people)} people: {p99 * 1000:.0f} ms; {moves / _SECONDS_A_STEP:.0f} moves "
            f"and {self._games / 2 / _SECONDS_A_STEP:.1f} games a second; {busy:.0%} of a core"
        )

    async def _wait(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        for person in self._people:
            if person.done():
                person.result()

    async def close(self) -> None:
        for person in self._people:
            person.cancel()
        await asyncio.gather(*self._people, return_exceptions=True)

    async def _visit(self, name: str) -> None:
        own = await Connection.to(self._server.port)
        try:
            key = (await own.call(Call("/v1/players", {"name": name})))["key"]
            while True:
                while not (found := await own.fetch(Call("/v1/seek", {"rated": True}, key))):
                    pass
                game = msgspec.json.decode(found)["game"]
                await self._play(own, name, Seat(key, game))
                self._games += 1
                self._hurrying.discard(name)
                opponent = game["seats"][1 - game["you"]["seat"]]["name"]
                for path in (f"players/{opponent}", "leaderboard", "standings"):
                    await own.fetch(Call(f"/v1/{path}"))
        finally:
            own.writer.close()

    async def _play(self, own: Connection, name: str, seat: Seat) -> None:
        game_id, number = seat.view["id"], seat.view["you"]["seat"]
        # Newcomers rush through some of their first game, so that the games don't end together.
        rushed = random.Random(game_id).randrange(_EVENTS_A_GAME)
        if name in self._hurrying:
            self._first_games.add(game_id)
        stream, has_news = await Connection.to(self._server.port), asyncio.Event()
        path = f"/v1/games/{game_id}/stream?after={seat.view['seq']}"
        await stream.begin(Call(path, token=seat.token))
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._listen(stream, seat, has_news))
                while seat.is_playing:
                    if seat.view["seq"] >= rushed:
                        self._hurrying.discard(name)
                    if not seat.view["you"]["actions"]:
                        has_news.clear()
                        await has_news.wait()
                        continue
                    is_rushed = game_id in self._first_games and seat.view["seq"] < rushed
                    pause = 0 if is_rushed else random.uniform(0.2, 1.8)
                    due = time.monotonic() + pause * _THINKING_SECONDS
                    await asyncio.sleep(due - time.monotonic())
                    self._unheard[game_id, number].append(due)
                    _take(seat, await own.call(seat.move(keyed=True)))
        finally:
            stream.writer.close()

    async def _listen(self, stream: Connection, seat: Seat, has_news: asyncio.Event) -> None:
        other = seat.view["id"], 1 - seat.view["you"]["seat"]
        # The other may have moved before this stream opened.
        self._unheard[other].clear()
        while True:
            _, is_data, data = (await stream.next_chunk()).partition(b"data: ")
            if not is_data:
                continue
            _take(seat, update := msgspec.json.decode(data))
            has_news.set()
            for event in update["events"]:
                is_a_move = event["type"] in ("played", "discarded") and event["seat"] == other[1]
                if is_a_move and self._unheard[other]:
                    self._delays.append(time.monotonic() - self._unheard[other].popleft())
            if update["game"]["result"]:
                return


def _take(seat: Seat, update: Any) -> None:
    if update["game"]["seq"] >= seat.view["seq"]:
        seat.view = update["game"]


async def _carried(server: Server, title: str) -> Figure:
    site, last = Site(server), ""
    try:
        for steps in count():
            p99, line = await site.step()
            print(f"  {line}", flush=True)
            if p99 > _HEARD_WITHIN:
                return Figure(title, steps * _AT_A_STEP, "people", note=last)
            last = line
    finally:
        await site.close()
    raise AssertionError


async def site(results: int = RESULTS) -> AsyncIterator[Figure]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for size, tried in ((results // 10, (1, 2)), (results, (1,))):
        with new_database("PostgreSQL") as database:
            fill(database.url, await play_originals(database), size, now())
            rebuild(database)
            vacuum(database)
            for workers in tried:
                with workers_on(database, workers) as server:
                    title = f"A site with {size:,} results and {workers} worker(s)"
                    yield await _carried(server, title)
