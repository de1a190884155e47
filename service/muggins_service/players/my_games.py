"""Each registered player's list of games."""

from ..accounts.callers import Caller
from ..common.paging import LAST_PART, Cursor, Page
from ..games.observers import GameObserver, forget_job
from ..games.store.games import GameStore
from ..games.store.lists import UNDATED, Listed, ListStore
from ..games.table import Table
from ..service import Service

_AWAITED, _IN_PROGRESS = range(LAST_PART)


def _list_of(player_id: str) -> str:
    """Games stand in it by when they finished, and are undated until then."""
    return f"player:{player_id}:games"


class MyGamesObserver(GameObserver):
    def watches(self, table: Table) -> bool:
        return any(seat.player_id for seat in table.seats)

    def sync(self, service: Service, table: Table) -> None:
        listed = Listed(table.finished_at or UNDATED, table.id)
        for seat in table.seats:
            if seat.player_id:
                service.jobs.add(forget_job(table.id, seat.player_id), table.expires_at)
                service.store(ListStore).add(_list_of(seat.player_id), listed)

    def forget(self, service: Service, game_id: str, detail: str) -> None:
        service.store(ListStore).remove(_list_of(detail), game_id)


def games_of(
    service: Service, player_id: str, waiting: bool | None, limit: int, after: Cursor | None
) -> Page[tuple[Table, int]]:
    """Each game with the player's seat: those that await it, the rest in play, then the finished.

    Games in play are sorted as they are read, so that no move has to keep a list in order.
    """
    caller, name = Caller(player_id=player_id), _list_of(player_id)
    in_play: list[tuple[Cursor, Table]] = []
    if after is None or after.part != LAST_PART:
        for table in service.store(GameStore).tables(service.store(ListStore).undated(name)):
            awaited = table.seat_of(caller) in table.game.waiting_on
            place = _urgency(table, awaited)
            if waiting in (None, awaited) and (after is None or place > after):
                in_play.append((place, table))
        in_play.sort(key=lambda each: each[0])
        after = None

    tables = [table for _, table in in_play[:limit]]
    cursor = in_play[limit - 1][0] if len(in_play) > limit else None
    if cursor is None and not waiting:
        finished, cursor = service.store(ListStore).page(name, limit - len(tables), after)
        tables += finished
    return Page([(table, table.seat_of(caller)) for table in tables], cursor)


def _urgency(table: Table, awaited: bool) -> Cursor:
    # Without a clock, the game that has waited longest is the one that expires first.
    due = table.deadline.due if table.deadline else table.expires_at
    return Cursor(_AWAITED if awaited else _IN_PROGRESS, due, table.id)
