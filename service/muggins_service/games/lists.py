"""Reading a list of games that an observer keeps, such as the lobby."""

from ..common.paging import LAST_PART, Cursor, Page
from ..service import Service
from .store.games import GameStore
from .store.lists import Listed, ListStore
from .table import Table


def latest_games(service: Service, name: str, limit: int, after: Cursor | None) -> Page[Table]:
    before = Listed(after.time, after.id) if after else None
    listed = service.store(ListStore).latest(name, limit + 1, before)
    tables = service.store(GameStore).tables([each.game_id for each in listed[:limit]])
    if len(listed) <= limit:
        return Page(tables, None)
    # With no room left on this page, the next must start just ahead of the first game.
    time, game_id = listed[limit - 1] if limit else (listed[0].time + 1, "")
    return Page(tables, Cursor(LAST_PART, time, game_id))
