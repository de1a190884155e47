"""Rated tournaments, two at a time among the same accounts, whose games so end together."""

import asyncio
from contextlib import suppress

from .choices import next_move
from .history import Evening, Rated
from .wire import PATIENCE_SECONDS, Refused, Surprise

AT_ONCE = 2
_NAMES = [f"Entrant {number}" for number in range(4)]
# Of their own, so that the other games' standings are left alone.
_CLUB = "Tournaments"
_FORMATS = ({"games": 3, "playoff": {"qualifiers": 3}}, {"format": "knockout", "best_of": 3})
# Games are kept short, since it is their beginnings and ends that are on trial.
_SHARE_RESIGNED = 0.4
_POLL_SECONDS = 0.25


class Tournaments:
    def __init__(self, wire, history, random):
        self.wire, self.history, self.random = wire, history, random
        self.keys, self._ids = {}, []

    async def register(self):
        for name in _NAMES:
            self.keys[name] = (await self._post("/v1/players", {"name": name}))["key"]

    async def hold(self, number):
        """One tournament, to its end."""
        entrants = [*({"invite": name} for name in _NAMES), {"bot": "random"}, {"bot": "novice"}]
        self.random.shuffle(entrants)
        body = {"name": "Faults", "entrants": entrants, "rated": True, "club": _CLUB}
        created = await self._post("/v1/tournaments", body | _FORMATS[number % len(_FORMATS)])
        self._ids.append(created["tournament"]["id"])
        path = f"/v1/tournaments/{self._ids[-1]}"
        await asyncio.gather(*(self._post(f"{path}/accept", {}, x) for x in self.keys.values()))
        await self._post(f"{path}/start", {}, created["token"])
        try:
            async with asyncio.timeout(10 * PATIENCE_SECONDS):
                await asyncio.gather(*(self._play(path, key) for key in self.keys.values()))
        except TimeoutError:
            raise Surprise(f"{path} never finished") from None

    async def _play(self, path, key):
        while (view := await self._get(f"{path}?omit=lists", key))["status"] != "finished":
            game_id = view["you"]["game_id"]
            game = game_id and await self._get(f"/v1/games/{game_id}", key)
            if not (game and game["you"]["actions"]):
                await asyncio.sleep(_POLL_SECONDS)
                continue
            action, _, fields = next_move(game, game["you"], self.random)
            if self.random.random() < _SHARE_RESIGNED:
                action, fields = "resign", {}
            # The other seat may have resigned.
            with suppress(Refused):
                await self._post(f"/v1/games/{game_id}/{action}", fields, key)

    async def read_back(self):
        evenings, rated = [], {}
        for tournament_id in self._ids:
            view = await self._get(f"/v1/tournaments/{tournament_id}")
            ids = [each for pairing in view["pairings"] for each in pairing["game_ids"]]
            evenings.append(Evening(view, {x: await self._get(f"/v1/games/{x}") for x in ids}))
        for name, key in self.keys.items():
            rows = await self._items(f"/v1/history?name={name}&verified=true&club={_CLUB}", key)
            rated[name] = Rated(
                (await self._get("/v1/me", key))["rating"],
                [row["rating_change"] for row in rows],
                [game["id"] for game in await self._items("/v1/me/games?", key)],
            )
        self.history.evenings, self.history.rated = evenings, rated

    async def _items(self, path, key):
        items, more = [], ""
        while more is not None:
            page = await self._get(f"{path}&limit=100{more}".replace(" ", "+"), key)
            items += page["items"]
            more = page["next_cursor"] and f"&cursor={page['next_cursor']}"
        return items

    async def _get(self, path, token=None):
        return await self.wire.call("GET", path, token=token)

    async def _post(self, path, body, token=None):
        return await self.wire.call("POST", path, body, token, self.random.randbytes(16).hex())
