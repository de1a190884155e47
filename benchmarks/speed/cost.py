"""The CPU of a move and of a game, in units of a bare Flask request.

The machine's speed drifts, so every step of the work is followed by some bare requests.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from .figures import Figure
from .seats import BATCH, Seat, move_in_batches, move_singly, new_game, playing, sit_down
from .servers import Server, bare_flask, service
from .wire import Call, Client

Mover = Callable[[Client, Sequence[Seat]], Awaitable[None]]

_BARE_REQUESTS = 400


class Scales:
    """Weighs work at the service against bare requests."""

    def __init__(self, server: Server, client: Client, bare: Server, bare_client: Client) -> None:
        self.client, self._server = client, server
        self._bare, self._bare_client = bare, bare_client
        self._work = self._bare_work = 0.0
        self._bare_requests = 0

    async def weigh(self, work: Awaitable[object]) -> None:
        self._work += await self._server.cpu_for(work)
        calls = [Call("/readyz")] * _BARE_REQUESTS
        self._bare_work += await self._bare.cpu_for(self._bare_client.call_all(calls))
        self._bare_requests += _BARE_REQUESTS

    def figure(self, measure: str, count: int, at_most: float | None) -> Figure:
        each, unit = self._work / count, self._bare_work / self._bare_requests
        note = f"{each * 1e6:,.0f} µs each of {count:,}; the unit was {unit * 1e6:.0f} µs"
        return Figure(measure, each / unit, "units", at_most, note=note)


@asynccontextmanager
async def _warm_scales(bot: str, move: Mover) -> AsyncIterator[Scales]:
    with service() as server, bare_flask() as bare:
        async with server.client() as client, bare.client() as bare_client:
            seats = await sit_down(client, [new_game(bot)] * BATCH)
            while seats := playing(seats):
                await move(client, seats)
            await bare_client.call_all([Call("/readyz")] * _BARE_REQUESTS)
            yield Scales(server, client, bare, bare_client)


async def _every_move(measure: str, move: Mover, games: int, at_most: float | None) -> Figure:
    """All the moves of whole games, the last included, which also writes the player's record."""
    async with _warm_scales("random", move) as scales:
        seats, moves = await sit_down(scales.client, [new_game("random")] * games), 0
        while seats := playing(seats):
            await scales.weigh(move(scales.client, seats))
            moves += len(seats)
        return scales.figure(measure, moves, at_most)


async def moves() -> AsyncIterator[Figure]:
    yield await _every_move("A move, stored, with random's reply", move_singly, 2 * BATCH, 2.5)


async def keyed_moves() -> AsyncIterator[Figure]:
    move = partial(move_singly, keyed=True)
    yield await _every_move("The same with an Idempotency-Key", move, 2 * BATCH, None)


async def batches() -> AsyncIterator[Figure]:
    yield await _every_move("The same in batches of 200", move_in_batches, 4 * BATCH, None)


async def expert() -> AsyncIterator[Figure]:
    """From the request that creates it to its record."""
    games = 2 * BATCH
    async with _warm_scales("expert", move_in_batches) as scales:
        seats: list[Seat] = []

        async def create() -> None:
            seats.extend(await sit_down(scales.client, [new_game("expert")] * games))

        await scales.weigh(create())
        while unfinished := playing(seats):
            await scales.weigh(move_in_batches(scales.client, unfinished))
        yield scales.figure("A whole game against expert, in batches", games, None)
