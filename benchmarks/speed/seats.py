"""The benchmark's player. It throws its first two cards, and plays the first that fits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from .wire import Call, Client

BATCH = 200


@dataclass
class Seat:
    token: str
    view: dict[str, Any]

    @property
    def is_playing(self) -> bool:
        return self.view["result"] is None

    def move(self, *, keyed: bool = False) -> Call:
        action, body = self._choice()
        key = str(uuid4()) if keyed else None
        return Call(f"/v1/games/{self.view['id']}/{action}", body, self.token, key)

    def batch_item(self) -> dict[str, Any]:
        action, body = self._choice()
        return {"game_id": self.view["id"], "token": self.token, "action": action, **body}

    def _choice(self) -> tuple[str, dict[str, Any]]:
        you, seen = self.view["you"], self.view["seq"]
        if you["playable"]:
            return "play", {"card": you["playable"][0], "seen": seen}
        return "discard", {"cards": you["hand"][:2], "seen": seen}


def new_game(bot: str, name: str = "Ann", **options: object) -> dict[str, object]:
    """Standard rules, to 121."""
    return {"seats": [{"name": name}, {"bot": bot}], **options}


async def sit_down(client: Client, games: Iterable[object], *, keyed: bool = False) -> list[Seat]:
    calls = (Call("/v1/games", game, key=str(uuid4()) if keyed else None) for game in games)
    return [Seat(each["tokens"][0], each["game"]) for each in await client.call_all(calls)]


async def move_singly(client: Client, seats: Sequence[Seat], *, keyed: bool = False) -> None:
    updates = await client.call_all(seat.move(keyed=keyed) for seat in seats)
    for seat, update in zip(seats, updates, strict=True):
        seat.view = update["game"]


async def move_in_batches(client: Client, seats: Sequence[Seat], **options: str) -> None:
    items = [seat.batch_item() | options for seat in seats]
    calls = (
        Call("/v1/batch", {"items": items[start : start + BATCH]})
        for start in range(0, len(items), BATCH)
    )
    results = [each for batch in await client.call_all(calls, 2) for each in batch["results"]]
    for seat, result in zip(seats, results, strict=True):
        if result["status"] != 200:
            raise RuntimeError(result["problem"])
        seat.view = result["update"]["game"]


def playing(seats: Iterable[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.is_playing]


async def finish(client: Client, seats: Sequence[Seat]) -> None:
    while seats := playing(seats):
        await move_in_batches(client, seats)
