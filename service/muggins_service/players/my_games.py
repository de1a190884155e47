"""Each registered player's list of games, kept in the order in which it is read.

The list is sorted by a number. For a finished game that is the time of its end. For one in play it
is UNDATED, plus a large step if the game doesn't await the player, plus the time when it is due.
"""

from functools import partial

from ..common.paging import LAST_PART, Cursor, Page
from ..games.observers import GameObserver, forget_job
from ..games.store.games import GameStore
from ..games.store.lists import UNDATED, Listed, ListStore
from ..games.table import Table
from ..service import Service

_AWAITED, _IN_PROGRESS = range(LAST_PART)
_PART_SIZE = 10**14
_PLACED_AT_ONCE = 100


def _list_of(player_id: str) -> str:
    return f"player:{player_id}:games"


def _time_at(part: int, due: int) -> int:
    return UNDATED + part * _PART_SIZE + due


class _PlayersObserver(GameObserver):
    def watches(self, table: Table) -> bool:
        return any(seat.player_id for seat in table.seats)


class ListObserver(_PlayersObserver):
    """Puts a game in its players' lists, and takes it out."""

    def sync(self, service: Service, table: Table) -> None:
        listed = Listed(table.finished_at or UNDATED, table.id)
        for seat in table.seats:
            if seat.player_id:
                service.jobs.add(forget_job(table.id, seat.player_id), table.expires_at)
                service.store(ListStore).add(_list_of(seat.player_id), listed)

    def forget(self, service: Service, game_id: str, detail: str) -> None:
        service.store(ListStore).remove(_list_of(detail), game_id)


class OrderObserver(_PlayersObserver):
    """Moves a game to its place in those lists, after every commit."""

    def is_affected(self, before: Table, after: Table) -> bool:
        return True

    def sync(self, service: Service, table: Table) -> None:
        _put_in_place(service, table)


def _put_in_place(service: Service, table: Table) -> None:
    # Without a clock, the game that has waited longest is the one that expires first.
    due = table.deadline.due if table.deadline else table.expires_at
    for number, seat in enumerate(table.seats):
        if seat.player_id:
            part = _AWAITED if number in table.game.waiting_on else _IN_PROGRESS
            listed = Listed(table.finished_at or _time_at(part, due), table.id)
            service.store(ListStore).move(_list_of(seat.player_id), listed)
    # A later commit may have been put in place first, and just been overwritten.
    latest = None if table.finished_at else service.store(GameStore).table(table.id)
    if latest and latest.revision != table.revision:
        _put_in_place(service, latest)


def _place_undated(service: Service, player_id: str) -> None:
    """An earlier release left every game in play at UNDATED itself. This puts them in order."""
    lists, name = service.store(ListStore), _list_of(player_id)
    while game_ids := lists.undated(name, _PLACED_AT_ONCE):
        found = service.store(GameStore).tables(game_ids)
        tables = [each for each in found if player_id in (seat.player_id for seat in each.seats)]
        service.together([partial(_put_in_place, service, table) for table in tables])
        for game_id in set(game_ids) - {table.id for table in tables}:
            lists.remove(name, game_id)


def games_of(
    service: Service, player_id: str, waiting: bool | None, limit: int, after: Cursor | None
) -> Page[tuple[Table, int]]:
    """Each game with the player's seat: those that await it, others in play, the finished."""
    lists, name = service.store(ListStore), _list_of(player_id)
    tables, cursor, room = list[Table](), None, limit
    if after is None or after.part != LAST_PART:
        _place_undated(service, player_id)
        start = Listed(_time_at(_IN_PROGRESS if waiting is False else _AWAITED, 1), "")
        if after:
            start = max(start, Listed(_time_at(after.part, after.time), after.id))
        end = _time_at(_IN_PROGRESS if waiting else LAST_PART, 0)
        listed = lists.earliest(name, limit + 1, start, end)
        tables = service.store(GameStore).tables([each.game_id for each in listed[:limit]])
        if len(listed) > limit:
            time, game_id = listed[limit - 1]
            cursor = Cursor(*divmod(time - UNDATED, _PART_SIZE), game_id)
        after, room = None, limit - len(listed)
    if cursor is None and not waiting:
        finished, cursor = lists.page(name, room, after)
        tables += finished
    seated = (
        (table, number)
        for table in {table.id: table for table in tables}.values()
        for number, seat in enumerate(table.seats)
        if seat.player_id == player_id
    )
    # A game that has just changed may not have been moved yet.
    items = [(table, n) for table, n in seated if waiting in (None, n in table.game.waiting_on)]
    return Page(items, cursor)
