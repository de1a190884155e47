"""One run: play under faults, read what the service holds afterwards, and check it."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple
from urllib.parse import quote

from .check import violations, wrong_records
from .clients import NAMES, GameClients
from .deployment import Deployment
from .history import History
from .wire import Batcher, Surprise, Wire

_SHARE_OF_BATCHED_GAMES_STREAMED = 0.1
# A game whose worker died just after its last commit is counted by another, a little later.
_RECORDS_SETTLE_SECONDS = 30


class Plan(NamedTuple):
    moves: int
    faults: int
    seed: int
    instances: int = 2
    # Games in play at once. An eighth make single moves, and the rest share three batchers.
    tables: int = 96
    # After this long no new game or fault starts.
    seconds: int = 1800


class Outcome(NamedTuple):
    history: History
    figures: Counter
    faults: Counter
    violations: list


def run(plan, folder, report=lambda line: None):
    return asyncio.run(_Run(plan, folder, report).outcome())


class _Run:
    def __init__(self, plan, folder, report):
        self.plan, self.report = plan, report
        self.deployment = Deployment(folder, Random(f"{plan.seed} deployment"))
        self.history, self.figures, self.faults = History(), Counter(), Counter()
        self.tables = []

    async def outcome(self):
        try:
            await self.deployment.start(self.plan.instances)
            self.wire = Wire(self.deployment.balancer.port, self.figures)
            self.started = time.monotonic()
            await self._play()
            self.figures["seconds of play"] = round(self._elapsed())
            await self._read_back()
            self.history.surprises += self.deployment.tracebacks()
        finally:
            self.deployment.close()
        self._count_up()
        return Outcome(self.history, self.figures, self.faults, violations(self.history))

    def _elapsed(self):
        return time.monotonic() - self.started

    def _goes_on(self):
        plan = self.plan
        has_work = self.figures["moves"] < plan.moves or self.faults.total() < plan.faults
        return has_work and self._elapsed() < plan.seconds

    async def _play(self):
        batchers = [Batcher(self.wire) for _ in range(3)]
        async with asyncio.TaskGroup() as tasks:
            senders = [tasks.create_task(batcher.run()) for batcher in batchers]
            routes = [batchers[n % 3] if n % 8 else self.wire for n in range(self.plan.tables)]
            clients = [tasks.create_task(self._play_games(*each)) for each in enumerate(routes)]
            await self._inject_faults()
            await asyncio.wait(clients)
            for sender in senders:
                sender.cancel()

    async def _play_games(self, place, route):
        for number in count():
            if not self._goes_on():
                return
            random = Random(f"{self.plan.seed} {place} {number}")
            table = GameClients(self.wire, route, random)
            with_streams = route is self.wire or random.random() < _SHARE_OF_BATCHED_GAMES_STREAMED
            try:
                self.history.games.append(await table.open())
                self.tables.append(table)
                await table.play(with_streams)
            except Surprise as surprise:
                self.history.surprises.append(str(surprise))
                self.report(f"surprise: {surprise}")

    async def _inject_faults(self):
        """Spread evenly over the moves, in rounds that have every kind once."""
        plan, kinds = self.plan, self.deployment.faults
        random, coming = Random(f"{plan.seed} faults"), []
        for number in range(1, plan.faults + 1):
            due = max(number * plan.moves // (plan.faults + 1), self.figures["moves"] + 50)
            while self._goes_on() and self.figures["moves"] < due:
                await asyncio.sleep(0.02)
            if not self._goes_on():
                return
            coming = coming or random.sample(list(kinds), len(kinds))
            kind = coming.pop()
            self.report(f"{self._elapsed():.0f} s, {self.figures['moves']} moves: {number}. {kind}")
            await kinds[kind]()
            self.faults[kind] += 1

    async def _read_back(self):
        async def read(tables):
            for table in tables:
                # A game that can't be read has no log, which the check reports.
                with suppress(Surprise):
                    await table.read_final_logs()

        await asyncio.gather(*(read(self.tables[start::8]) for start in range(8)))
        give_up = time.monotonic() + _RECORDS_SETTLE_SECONDS
        while True:
            for name in NAMES:
                path = f"/v1/records?limit={len(NAMES)}&name={quote(name)}"
                self.history.records[name] = await self.wire.call("GET", path)
            if not wrong_records(self.history) or time.monotonic() > give_up:
                return
            await asyncio.sleep(0.5)

    def _count_up(self):
        games = self.history.games
        streams = [stream for game in games for stream in game.streams]
        self.figures.update(
            {
                "games": len(games),
                "games of two people": sum(len(game.logs) == 2 for game in games),
                "streams": len(streams),
                "stream events": sum(len(stream.events) for stream in streams),
                "replies dropped from Redis": self.deployment.to_redis.dropped,
                "replies dropped to clients": self.deployment.balancer.dropped,
            }
        )
