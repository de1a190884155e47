"""Reading all that outlasts the games: records, histories, standings and lists of games."""

import asyncio
from datetime import UTC, datetime
from itertools import pairwise, product
from urllib.parse import urlencode

from .accounts import APPS, NAMES
from .choices import CLUBS
from .history import QUARTER_HOUR, League, Listed, Person, moment_of

_READERS = 8
_PAGE = 100
# Small, so that every league has several pages.
_STANDINGS_PAGE = 5


async def each_of(items, read):
    async def read_all(some):
        for item in some:
            await read(item)

    await asyncio.gather(*(read_all(items[start::_READERS]) for start in range(_READERS)))


class Reader:
    def __init__(self, wire, keys, history):
        self.wire, self.keys, self.history = wire, keys, history

    async def read(self):
        """Of everyone who could have played, so that a game in the wrong place is found too."""
        history = self.history
        history.rows, history.standings, history.lists = {}, {}, {}
        kinds = [(False, None), (True, None), *((False, app) for app in APPS)]
        people = [Person(name, club, *kind) for name, club, kind in product(NAMES, CLUBS, kinds)]
        leagues = product((None, *APPS), CLUBS, _periods(history.games))
        await each_of(people, self._read_person)
        await each_of([League(app, club, *days) for app, club, days in leagues], self._read_league)
        await each_of(list(self.keys), self._read_list)

    async def _read_person(self, person):
        account = person.name if person.verified else person.app
        query = {"name": person.name, "club": person.club, "verified": str(person.verified).lower()}
        self.history.records[person] = await self._page("/v1/records", query, account)
        self.history.rows[person] = await self._items("/v1/history", query, account)

    async def _read_league(self, league):
        query = {"club": league.club, "since": league.since, "until": league.until}
        query["limit"] = _STANDINGS_PAGE
        self.history.standings[league] = await self._items("/v1/standings", query, league.app)

    async def _read_list(self, account):
        self.history.lists[account] = [
            Listed(view["id"], view["finished_at"] and moment_of(view["finished_at"]))
            for view in await self._items("/v1/me/games", {}, account)
        ]

    async def _items(self, path, query, account):
        items, cursor = [], None
        while True:
            page = await self._page(path, query | {"cursor": cursor}, account)
            items += page["items"]
            if not (cursor := page["next_cursor"]):
                return items

    async def _page(self, path, query, account):
        given = {"limit": _PAGE} | {name: value for name, value in query.items() if value}
        return await self.wire.call(
            "GET", f"{path}?{urlencode(given)}", token=self.keys.get(account)
        )


def _periods(games):
    """All time, the last day, each quarter of an hour, and all before and after each one's edge."""
    periods = [(None, None)]
    if ends := [game.finished_at for game in games if game.finished_at]:
        quarters = range(min(ends) // QUARTER_HOUR, max(ends) // QUARTER_HOUR + 2)
        edges = [_time(quarter * QUARTER_HOUR).isoformat() for quarter in quarters]
        day = _time(max(ends)).date().isoformat()
        periods += [(day, day), *pairwise(edges)]
        periods += [period for edge in edges for period in ((edge, None), (None, edge))]
    return periods


def _time(moment):
    return datetime.fromtimestamp(moment / 1000, UTC)
