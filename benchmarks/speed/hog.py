"""One address that asks as much of a worker as the limits let it, in several ways."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from itertools import count, cycle, islice
from typing import Any

from muggins_engine import rank_of, shuffled_deck
from muggins_service.common.cpu import PERMITS_PER_ADDRESS
from muggins_service.games.limits import MAX_EVENTS
from muggins_service.http.bodies import MAX_BODY_BYTES
from muggins_service.server.worker import CONNECTIONS

from .hogs_app import CROWD, HogsApp
from .seats import BATCH, Seat, new_game
from .wire import Call, Connection

ADDRESS = "127.0.0.2"
_REFUSED = (OSError, asyncio.IncompleteReadError, RuntimeError)
# Connections enough to take all of an address's CPU permits, even with a quarter of them.
_FEW = 4 * PERMITS_PER_ADDRESS
# The first finds nothing, and so looks through all that it may.
_LISTS = [Call(f"/v1/{each}") for each in ("games?players=4", "games?limit=100", "players/Ann")]
_AUTOPLAY = {"seconds": 1, "on_timeout": "autoplay"}


class Hog:
    """Its games are made with an API key, in place of the time that it would take to save up."""

    def __init__(self, port: int, api_key: str) -> None:
        self._port, self._keyed = port, (f"X-Api-Key: {api_key}",)
        self._held: list[Connection] = []

    async def prepare(self) -> None:
        own = await Connection.to(self._port, ADDRESS)

        async def call(path: str, body: object, token: str | None = None) -> Any:
            return await own.call(Call(path, body, token, headers=self._keyed))

        async def sit(body: object, token: str | None = None) -> Seat:
            created = await call("/v1/games", body, token)
            return Seat(created["tokens"][0], created["game"])

        self._longest, self._replayed, self._watched = [
            await call("/v1/games", _TO_TIE) for _ in range(3)
        ]
        for cuts in map(_ties, (self._longest, self._replayed)):
            for _ in range(MAX_EVENTS // BATCH):
                await call("/v1/batch", {"items": list(islice(cuts, BATCH))})
        replayed, token = self._replayed["game"]["id"], self._replayed["tokens"][0]
        await call(f"/v1/games/{replayed}/resign", {}, token)
        self._player_key = (await call("/v1/players", {"name": "Ann"}))["key"]
        for _ in range(1000):
            await sit(new_game("random"), self._player_key)
        self._seats = [await sit(new_game("expert")) for _ in range(2 * BATCH)]
        self._finished = await sit(new_game("expert"))
        while self._finished.is_playing:
            self._finished.view = (await own.call(self._finished.move()))["game"]
        text = await own.fetch(Call(f"/v1/games/{self._finished.view['id']}/transcript.txt"))
        self._analyses = [Call("/v1/analysis", {"transcript": x}) for x in _costly(text.decode())]
        names = (f"Seeker {number}x" for number in range(100))
        self._seekers = [(await call("/v1/players", {"name": each}))["key"] for each in names]
        for _ in range(300):
            await sit(new_game("random", public=True))
        self._app = app = HogsApp()
        await app.prepare(call)
        # Later its answers go unread, so a request that is always refused would go unnoticed.
        samples = app.pictures()[0], app.standings(), app.bots_game(), app.erasure(CROWD[-1])
        files = *app.histories(), app.standings_file()
        for sample in (*samples, *files, *self._replays(), *self._analyses, *_LISTS):
            await own.fetch(sample._replace(headers=sample.headers + self._keyed))
        own.writer.close()

    async def _repeat(self, connections: int, *calls: Call) -> None:
        requests = cycle([call.encode() for call in calls])

        async def work() -> None:
            with suppress(*_REFUSED):
                connection = await self._connect()
                for request in requests:
                    await connection.call_and_discard(request)

        await asyncio.gather(*(work() for _ in range(connections)))

    async def _connect(self) -> Connection:
        self._held.append(connection := await Connection.to(self._port, ADDRESS))
        return connection

    async def _insist(self, connection: Connection, call: Call) -> Any:
        """For an answer that it can't go on without. Its other requests may crowd this one out."""
        while True:
            try:
                return await connection.call(call)
            except RuntimeError as refusal:
                if "rate_limited" not in str(refusal):
                    raise

    def _read_longest(self) -> list[Call]:
        game_id = self._longest["game"]["id"]
        items = [{"game_id": game_id, "action": "events"}] * BATCH
        return [Call("/v1/batch", {"items": items}), Call(f"/v1/games/{game_id}/events")]

    def _replays(self) -> list[Call]:
        games = self._replayed["game"], self._finished.view
        return [Call(f"/v1/games/{game['id']}/replay") for game in games]

    async def flood(self, share: float) -> None:
        view = Call(f"/v1/games/{self._finished.view['id']}")
        pages = map(Call, ("/openapi.json", "/docs/swagger-ui-bundle.js", "/metrics", "/nothing"))
        await self._repeat(int(share * CONNECTIONS.most), *[view] * 20, *pages)

    async def long_logs(self, share: float) -> None:
        await self._repeat(int(share * 40), *self._read_longest())

    async def advice_and_lists(self, share: float) -> None:
        hand = {"hand": ["5H", "6D", "7C", "JS", "QS", "2C"], "dealer": True, "scores": [90, 99]}
        await self._repeat(
            int(share * 40),
            Call(f"/v1/games/{self._finished.view['id']}/analysis"),
            *[Call("/v1/advice/discard", hand)] * 10,
            *[Call("/v1/me/games?limit=100", token=self._player_key)] * 10,
        )

    async def expert_batches(self, share: float) -> None:
        async def work(seats: list[Seat]) -> None:
            connection = await self._connect()
            with suppress(*_REFUSED):
                while seats := [seat for seat in seats if seat.is_playing]:
                    items = [seat.batch_item() for seat in seats]
                    answer = await connection.call(Call("/v1/batch", {"items": items}))
                    for seat, result in zip(seats, answer["results"], strict=True):
                        seat.view = result.get("update", {"game": seat.view})["game"]

        # A game that an earlier round moved on is caught up with first.
        connection = await self._connect()
        for seat in self._seats:
            seat.view = await self._insist(
                connection, Call(f"/v1/games/{seat.view['id']}", None, seat.token)
            )
        await asyncio.gather(work(self._seats[:BATCH]), work(self._seats[BATCH:]))

    async def streams(self, share: float) -> None:
        async def listen() -> None:
            with suppress(*_REFUSED):
                connection = await self._connect()
                await connection.begin(Call(f"/v1/games/{game_id}/stream"))
                while await connection.reader.read(2**16):
                    pass

        async def move() -> None:
            connection = await self._connect()
            seq = (await self._insist(connection, Call(f"/v1/games/{game_id}")))["seq"]
            for cut in islice(_ties(self._watched), seq, MAX_EVENTS):
                await connection.call_and_discard(Call("/v1/batch", {"items": [cut]}).encode())
                await asyncio.sleep(0.02)

        game_id = self._watched["game"]["id"]
        await asyncio.gather(move(), *(listen() for _ in range(int(share * 200))))

    async def unread_and_unfinished(self, share: float) -> None:
        """Answers that it never reads, and headers and bodies that it never ends."""
        headers = b"".join(b"X-%d: %b\r\n" % (number, b"a" * 8000) for number in range(60))
        body = b"Content-Length: %d\r\n\r\n%b" % (MAX_BODY_BYTES, b" " * (MAX_BODY_BYTES - 1))
        post = b"POST /v1/games HTTP/1.1\r\nHost: bench\r\n"
        unread = [call.encode() for call in self._read_longest()]
        for request in islice(cycle([*unread, post + headers, post + body]), int(share * 300)):
            (await self._connect()).writer.write(request)

    async def pictures(self, share: float) -> None:
        await self._repeat(int(share * _FEW), *self._app.pictures())

    async def replays(self, share: float) -> None:
        await self._repeat(int(share * _FEW), *self._replays())

    async def csv_histories(self, share: float) -> None:
        await self._repeat(int(share * _FEW), *self._app.histories())

    async def csv_standings(self, share: float) -> None:
        await self._repeat(int(share * _FEW), self._app.standings_file())

    async def downloads(self, share: float) -> None:
        async def work() -> None:
            while True:
                with suppress(*_REFUSED):
                    connection = await self._connect()
                    await connection.begin(self._app.transcripts())
                    while await connection.next_chunk() != b"\r\n":
                        pass
                await asyncio.sleep(0.1)

        await asyncio.gather(*(work() for _ in range(int(share * 4))))

    async def transcripts(self, share: float) -> None:
        await self._repeat(int(share * _FEW), *self._analyses)

    async def seeks_and_lobbies(self, share: float) -> None:
        seeks = [Call("/v1/seek", {"rated": True, "wait": 0}, key) for key in self._seekers]
        await asyncio.gather(*(self._repeat(int(share * _FEW), *each) for each in (seeks, _LISTS)))

    async def dated_standings(self, share: float) -> None:
        await self._repeat(int(share * _FEW), self._app.standings())

    async def bots_games(self, share: float) -> None:
        await self._repeat(int(share * _FEW), self._app.bots_game())

    async def erasures(self, share: float) -> None:
        """Bob, and then guests at random, so that a later round finds some that are left."""
        names = "Bob", *random.sample(CROWD, len(CROWD))
        await self._repeat(int(share * _FEW), *map(self._app.erasure, names))

    async def clocks(self, share: float) -> None:
        """As many as it could have running: those of two minutes' allowance."""
        connection = await self._connect()
        for _ in range(240):
            game = new_game("expert", clock=_AUTOPLAY)
            await connection.call(Call("/v1/games", game, headers=self._keyed))

    async def everything(self, share: float) -> None:
        await asyncio.gather(
            *(way(self, share / 4) for way in WAYS.values() if way != Hog.everything)
        )

    def run(self, way: str, seconds: float) -> None:
        async def for_that_long() -> None:
            ends = time.monotonic() + seconds
            with suppress(TimeoutError):
                await asyncio.wait_for(WAYS[way](self, 1), seconds)
            await asyncio.sleep(ends - time.monotonic())

        asyncio.run(for_that_long())


# The clocks go on after their round, so they come last.
WAYS: dict[str, Callable[[Hog, float], Awaitable[None]]] = {
    way.__name__: way
    for way in (
        *(Hog.flood, Hog.long_logs, Hog.advice_and_lists, Hog.expert_batches, Hog.streams),
        *(Hog.unread_and_unfinished, Hog.pictures, Hog.replays, Hog.csv_histories),
        *(Hog.csv_standings, Hog.downloads, Hog.transcripts, Hog.seeks_and_lobbies),
        *(Hog.dated_standings, Hog.bots_games, Hog.erasures, Hog.clocks, Hog.everything),
    )
}
_TO_TIE = {
    "rules": {"preset": "classic"},
    "seats": [{"name": "Ann"}, {"name": "Bob"}],
    "setup": {"seed": "ties"},
}


def _ties(created: Any) -> Iterator[dict[str, object]]:
    """Batch items that tie the cut for deal for ever."""
    for round_number in count(1):
        first, *rest = map(rank_of, shuffled_deck("ties", "", f"cut-{round_number}"))
        for token, position in zip(created["tokens"], (0, rest.index(first)), strict=True):
            address = {"game_id": created["game"]["id"], "token": token}
            yield {**address, "action": "cut", "position": position}


def _costly(transcript: str) -> tuple[str, str]:
    """The game, and as many deals as there may be: its first, over and over."""
    headers, deal, *_ = transcript.split("\n\n")
    again = deal.replace("Deal 1", "Deal").replace(" deals\n", " deals at 0-0\n")
    return transcript, "\n".join([headers, *[again] * 250])
