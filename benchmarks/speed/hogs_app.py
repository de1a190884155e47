"""The hog's app: a league that it has built up, and the costliest requests about it."""

from collections.abc import Awaitable, Callable
from typing import Any

from .seats import BATCH
from .wire import Call

# A path, a body and a credential.
Post = Callable[[str, object, str | None], Awaitable[Any]]

# Ann plays every game, and Bob the first few. All the other seats go to people who play once.
_GAMES, _BOBS_GAMES = 1500, 300
# A board with a name that the bundled font lacks makes the service search the system's fonts.
CROWD = [
    f"{'客' if number % 2 else 'Guest'} {number}" for number in range(3 * _GAMES - _BOBS_GAMES)
]


class HogsApp:
    async def prepare(self, post: Post) -> None:
        self._key = (await post("/v1/players", {"name": "League", "kind": "app"}, None))["key"]
        self._game_ids: list[str] = []
        crowd = iter(CROWD)
        for number in range(_GAMES):
            names = "Ann", "Bob" if number < _BOBS_GAMES else next(crowd), next(crowd), next(crowd)
            game = {"seats": [{"name": name} for name in names], "first_dealer": 0}
            self._game_ids.append((await post("/v1/games", game, self._key))["game"]["id"])
        for start in range(0, _GAMES, BATCH // 4):
            await self._finish(post, self._game_ids[start : start + BATCH // 4])

    async def _finish(self, post: Post, game_ids: list[str]) -> None:
        """All discard, and Ann resigns."""

        async def batch(items: list[dict[str, object]]) -> list[Any]:
            answer = await post("/v1/batch", {"items": items}, self._key)
            return [result["update"]["game"] for result in answer["results"]]

        seats = [{"game_id": each, "seat": seat} for each in game_ids for seat in range(4)]
        views = await batch([seat | {"action": "events"} for seat in seats])
        await batch(
            [
                seat | {"action": "discard", "cards": view["you"]["hand"][:1]}
                for seat, view in zip(seats, views, strict=True)
            ]
        )
        await batch([seat | {"action": "resign"} for seat in seats[::4]])

    def pictures(self) -> list[Call]:
        """Each has other names on it, so none comes from the cache."""
        return [Call(f"/v1/games/{each}/board.png") for each in self._game_ids]

    def histories(self) -> list[Call]:
        """A full file, and a search through all Ann's rows."""
        return [
            Call(f"/v1/history?name=Ann{more}", token=self._key, headers=("Accept: text/csv",))
            for more in ("", "&opponent=Nobody")
        ]

    def transcripts(self) -> Call:
        """All its games, in one file."""
        return Call("/v1/history.txt", token=self._key)

    def standings(self) -> Call:
        return Call("/v1/standings?since=2000-01-01", token=self._key)

    def standings_file(self) -> Call:
        return Call("/v1/standings.csv", token=self._key)

    def bots_game(self) -> Call:
        """It is played to its end within the request."""
        return Call("/v1/games", {"seats": [{"bot": "expert"}] * 2}, self._key)

    def erasure(self, name: str) -> Call:
        return Call("/v1/forget", {"name": name}, self._key)
