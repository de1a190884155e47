"""What a game between two accounts costs, against one between two guests."""

from collections.abc import AsyncIterator, Sequence

from .figures import Figure
from .seats import BATCH, Seat, move_singly
from .servers import service
from .wire import Call, Client

Pair = tuple[Seat, Seat]


async def _guests(client: Client) -> list[Pair]:
    games = ({"seats": [{"name": f"A{n}"}, {"name": f"B{n}"}]} for n in range(BATCH))
    created = await client.call_all(Call("/v1/games", game) for game in games)
    return await _pairs(client, [(each["game"]["id"], each["tokens"]) for each in created])


async def _accounts(client: Client) -> list[Pair]:
    games, call = [], client.connections[0].call
    for number in range(BATCH):
        names = f"Host {number}", f"Guest {number}"
        keys = [(await call(Call("/v1/players", {"name": name})))["key"] for name in names]
        body = {"seats": [{"name": names[0]}, {"invite": names[1]}], "rated": True}
        game_id = (await call(Call("/v1/games", body, keys[0])))["game"]["id"]
        await call(Call(f"/v1/games/{game_id}/accept", {}, keys[1]))
        games.append((game_id, keys))
    return await _pairs(client, games)


async def _pairs(client: Client, games: Sequence[tuple[str, list[str]]]) -> list[Pair]:
    seats = [Seat(token, {"id": game_id}) for game_id, tokens in games for token in tokens]
    await _read(client, seats)
    return list(zip(seats[::2], seats[1::2], strict=True))


async def _read(client: Client, seats: Sequence[Seat]) -> None:
    calls = (Call(f"/v1/games/{seat.view['id']}", token=seat.token) for seat in seats)
    for seat, view in zip(seats, await client.call_all(calls), strict=True):
        seat.view = view


async def _move_and_read(client: Client, pairs: Sequence[Pair]) -> None:
    """In each game, a seat that is awaited moves, and the other then reads the game."""
    turns = [pair if pair[0].view["you"]["actions"] else pair[::-1] for pair in pairs]
    await move_singly(client, [mover for mover, _ in turns])
    await _read(client, [reader for _, reader in turns])


async def rated_moves() -> AsyncIterator[Figure]:
    """Whole games, by turns on one service, with all that their ends cost."""
    with service() as server:
        async with server.client() as client:
            kinds = [await _guests(client), await _accounts(client)]
            spent, moves = [0.0, 0.0], [0, 0]
            while any(kinds := [[x for x in pairs if x[0].is_playing] for pairs in kinds]):
                for kind, pairs in enumerate(kinds):
                    spent[kind] += await server.cpu_for(_move_and_read(client, pairs))
                    spent[kind] += await server.cpu_until_idle()
                    moves[kind] += len(pairs)
    guests, rated = (1e6 * seconds / made for seconds, made in zip(spent, moves, strict=True))
    note = f"{rated:,.0f} µs against {guests:,.0f}"
    yield Figure("A rated move and its read, against a guest's", rated / guests, "×", 1.3, note)
