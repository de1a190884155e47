"""Whether a page of history, standings or an app's games costs more with ten times the games."""

import multiprocessing
import random
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from muggins_service.common.times import DAY, SECOND, rfc3339

from .figures import Figure
from .filling import Fixture, filling, guest
from .servers import Server, service
from .wire import Call

GAMES, FEWEST_GAMES = 100_000, 10_000
_AT_MOST = 1.2

# Half the games are in a club whose people stay the same, and half in one whose people grow.
_FIXED, _GROWING = "Regulars", "Open"
_REGULARS, _GAMES_A_NEWCOMER = 200, 4
_TAGS, _IN_PLAY = 10, 200

_ROUNDS, _ROUND_SECONDS, _DEEP_PAGES = 100, 0.015, 20


class Listing(NamedTuple):
    title: str
    route: str
    query: dict[str, str]
    is_deep: bool = False
    # Whether to read it to its end, so as to report its length.
    is_counted: bool = True

    def path(self, cursor: str | None = None) -> str:
        return f"/v1/{self.route}?{urlencode(self.query | ({'cursor': cursor} if cursor else {}))}"


def _listings(today: int) -> Iterator[Listing]:
    def dates(first: int, last: int) -> dict[str, str]:
        """From days ago."""
        since, until = (rfc3339(today - days * DAY)[:10] for days in (first, last))
        return {"since": since, "until": until}

    anns = {"name": "Ann", "club": _FIXED}
    yield Listing("History, first page", "history", anns)
    yield Listing("History, deep", "history", anns, is_deep=True)
    yield Listing("History between dates", "history", anns | dates(270, 180))
    yield Listing("History against a frequent opponent", "history", anns | {"opponent": "Bob"})
    yield Listing("History against one never met", "history", anns | {"opponent": "Nobody"})
    for club, people in (_FIXED, "same people"), (_GROWING, "more people"):
        title, league = f"Standings, {people}", {"club": club}
        yield Listing(f"{title}, first page", "standings", league)
        yield Listing(f"{title}, deep", "standings", league, is_deep=True)
        between = league | dates(270, 180)
        yield Listing(f"{title}, between dates", "standings", between, is_counted=False)
    yield Listing("An app's games, first page", "me/games", {})
    yield Listing("An app's games, deep", "me/games", {}, is_deep=True)
    for name, text in (
        *(("status", "finished"), ("tag", "table-0"), ("name", "Ann")),
        *(("status", "playing"), ("waiting", "true")),
    ):
        yield Listing(f"An app's games, {name}={text}", "me/games", {name: text})


def _fixtures(games: int) -> Iterator[Fixture]:
    """Ann plays half of her club's games, and a quarter of hers are against Bob."""
    luck = random.Random(0)
    people = {_FIXED: _REGULARS - 2, _GROWING: games // 2 // _GAMES_A_NEWCOMER}
    for number in range(games):
        club = _GROWING if number % 2 else _FIXED
        first, second = map(guest, luck.sample(range(people[club]), 2))
        names = "Ann" if number % 4 == 0 else first, "Bob" if number % 16 == 0 else second
        yield Fixture(names, club, f"table-{number % _TAGS}")


def _fill(folder: Path, games: int, today: int) -> str:
    """Gives the app's key."""
    with filling(folder) as filler:
        filler.finish(list(_fixtures(games)), today)
        for number in range(_IN_PLAY):
            filler.start(Fixture((guest(number), guest(number + 1)), _FIXED))
        return filler.app_key


class Pages(NamedTuple):
    """Those that are measured of one list, in one store."""

    calls: list[Call]
    # For each, its items and whether more follow.
    fullness: set[tuple[int, bool]]
    # Of the whole list.
    length: str


class Store:
    """It connects anew for each task, since an idle connection is closed."""

    def __init__(self, server: Server, app_key: str) -> None:
        self._server, self._app_key = server, app_key
        self._walked: dict[str, tuple[list[str], str]] = {}

    async def pages(self, listing: Listing) -> Pages:
        cursors, length = await self._walk(listing) if listing.is_counted else ([], "")
        paths = [listing.path()]
        if listing.is_deep:
            later = cursors[(len(cursors) - 1) // 2 : -1]  # The last page may be short.
            paths = [listing.path(later[n * len(later) // _DEEP_PAGES]) for n in range(_DEEP_PAGES)]
        calls = [Call(path, token=self._app_key) for path in paths]
        async with self._server.client(1) as client:
            answers = await client.call_all(calls)
        return Pages(calls, {(len(x["items"]), bool(x["next_cursor"])) for x in answers}, length)

    async def cpu_for(self, calls: list[Call]) -> float:
        async with self._server.client(1) as client:
            await client.call_all([Call("/healthz")])  # So that connecting is not counted.
            return await self._server.cpu_for(client.call_all(calls))

    async def _walk(self, listing: Listing) -> tuple[list[str], str]:
        """Every cursor of the list, and its length in words."""
        if listing.path() not in self._walked:
            cursors, items, games, cursor = [], 0, 0, None
            async with self._server.client(1) as client:
                while True:
                    (page,) = await client.call_all(
                        [Call(listing.path(cursor), token=self._app_key)]
                    )
                    items += len(page["items"])
                    games += sum(item.get("games", 0) for item in page["items"])
                    if not (cursor := page["next_cursor"]):
                        break
                    cursors.append(cursor)
            length = f"{items:,} people in {games // 2:,} games" if games else f"{items:,}"
            self._walked[listing.path()] = cursors, length
        return self._walked[listing.path()]


async def _compare(listing: Listing, stores: list[Store]) -> Figure:
    """The larger store is the first."""
    pages = [await store.pages(listing) for store in stores]
    each_round = max(round(_ROUND_SECONDS / await stores[0].cpu_for(pages[0].calls[:1])), 1)
    turns = [(index, cycle(each.calls)) for index, each in enumerate(pages)]
    seconds = [0.0, 0.0]
    for _ in range(_ROUNDS):
        turns.reverse()  # So that neither always comes first.
        for index, calls in turns:
            seconds[index] += await stores[index].cpu_for(list(islice(calls, each_round)))

    above, below = (spent / _ROUNDS / each_round * 1000 for spent in seconds)
    note = f"{above:.2f} ms against {below:.2f}"
    if listing.is_counted:
        note += f"; of {pages[0].length} against {pages[1].length}"
    (items, _), *others = pages[0].fullness | pages[1].fullness
    if others:
        return Figure(listing.title, above / below, "×", note=f"{note}; UNLIKE PAGES, no verdict")
    return Figure(listing.title, above / below, "×", _AT_MOST, note=f"{note}; {items} a page")


async def list_pages(games: int = GAMES) -> AsyncIterator[Figure]:
    sizes, today, started = (games, games // 10), int(time.time() * SECOND), time.monotonic()
    with ExitStack() as stack:
        folders = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in sizes]
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            app_keys = list(pool.map(_fill, folders, sizes, [today] * 2))
        title = f"Filling stores of {sizes[0]:,} and {sizes[1]:,} games"
        yield Figure(title, time.monotonic() - started, "s")
        stores = []
        for folder, app_key in zip(folders, app_keys, strict=True):
            stores.append(Store(stack.enter_context(service(folder=folder)), app_key))
        for listing in _listings(today):
            yield await _compare(listing, stores)
