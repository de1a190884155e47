"""Reading a page of an account's games."""

from msgspec import Struct

from ..common.paging import Cursor, Page
from ..common.times import NEVER
from ..games.reading import find_tables
from ..games.store.games import GameStore
from ..games.table import Table
from ..people.account import Player
from ..service import Service
from . import places
from .finished import finished_games
from .indexing import place_moved
from .places import AWAITED, FINISHED, IN_PROGRESS
from .store import AccountGames

# One filter chooses a list, and any others are tried on its games. A page that they leave short
# is filled from at most this many games more.
_MOST_PASSED_OVER = 200


class Filters(Struct):
    waiting: bool | None = None
    status: str | None = None
    invited: bool | None = None
    tag: str | None = None
    name: str | None = None
    deadline_before: int | None = None


class _Search:
    def __init__(self, player: Player, filters: Filters) -> None:
        self._player, self._filters = player, filters
        name = filters.name and places.name_list(filters.name)
        is_own_name = not player.is_app and name == places.name_list(player.name)
        self._name = None if is_own_name else filters.name
        # The narrowest first.
        lists = (
            filters.invited and places.INVITED,
            not is_own_name and name,
            filters.tag and places.tag_list(filters.tag),
            filters.deadline_before is not None and places.TIMED,
            filters.status in (places.JOINING, places.PLAYING) and filters.status,
            places.ALL,
        )
        self._lists = [each for each in lists if isinstance(each, str)]
        self._before = NEVER if filters.deadline_before is None else filters.deadline_before
        # Where the last read stopped, if it gave too few though there may be more.
        self.stopped_at: Cursor | None = None
        self._parts = [part for part in (AWAITED, IN_PROGRESS, FINISHED) if self._may_be_in(part)]

    def _may_be_in(self, part: int) -> bool:
        filters = self._filters
        is_over = filters.status and filters.status == "finished"
        if part == FINISHED and (is_over is False or filters.deadline_before is not None):
            return False
        return filters.waiting in (None, part == AWAITED) and not (is_over and part != FINISHED)

    def read(self, service: Service, after: Cursor | None, most: int) -> list[Cursor]:
        games = service.store(AccountGames)
        found: list[Cursor] = []
        for part in self._parts:
            if len(found) < most and (after is None or part >= after.part):
                room = most - len(found)
                listed = games.read(
                    self._player.id, self._lists[0], part, after, self._before, room
                )
                if part == FINISHED and not self._filters.invited:
                    listed = self._with_archived(service, listed, after, room)
                found += listed
        return found

    def _with_archived(
        self, service: Service, in_redis: list[Cursor], after: Cursor | None, most: int
    ) -> list[Cursor]:
        """A game is in both stores for a while, and one that is not recorded only in Redis."""
        start = after if after and after.part == FINISHED else None
        wanted = self._player, self._filters.tag, self._name, start, most
        stored, self.stopped_at = service.database.read(finished_games, *wanted)
        both = sorted({*in_redis, *stored}, key=_latest_first)[:most]
        if stop := self.stopped_at:
            return [each for each in both if _latest_first(each) <= _latest_first(stop)]
        return both

    def matches(self, table: Table) -> bool:
        """By the table itself, since a game that has just changed may not have been moved yet."""
        found = places.index_entry(table, self._player.id).places
        if not all(name in found for name in self._lists):
            return False
        part, time = found[self._lists[0]]
        is_unwanted = self._filters.invited is False and places.INVITED in found
        return part in self._parts and (part == FINISHED or time < self._before) and not is_unwanted


def _latest_first(game: Cursor) -> tuple[int, str]:
    return -game.time, game.id


def _tables(service: Service, listed: list[Cursor]) -> list[Table]:
    in_play = service.store(GameStore).tables([x.id for x in listed if x.part != FINISHED])
    return in_play + find_tables(service, [x.id for x in listed if x.part == FINISHED])


def games_of(
    service: Service, player: Player, filters: Filters, limit: int, after: Cursor | None
) -> Page[Table]:
    """Those that await the account, then others in play, then the finished."""
    place_moved(service, player.id)
    search = _Search(player, filters)
    chosen: dict[str, Table] = {}
    for most in (limit, _MOST_PASSED_OVER):
        listed = search.read(service, after, most + 1)
        tables = {table.id: table for table in _tables(service, listed[:most])}
        for after in listed[:most]:
            if after.id in tables and search.matches(tables[after.id]):
                chosen[after.id] = tables[after.id]
            if len(chosen) == limit:
                is_last = after == listed[-1]
                return Page(list(chosen.values()), search.stopped_at if is_last else after)
        if len(listed) <= most:
            return Page(list(chosen.values()), search.stopped_at)
    return Page(list(chosen.values()), after)
