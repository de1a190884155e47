"""The lobby, a player's games and the records, a page at a time."""

from typing import Generic, NamedTuple, TypeVar

from ..model.credentials import Caller
from ..model.players import Opponent, Standing, record_owner
from ..model.table import Table
from ..store.listings import Entry, Listing
from .players import authenticate
from .service import Service

T = TypeVar("T")


class Place(NamedTuple):
    """Where an item stands in its list, so that the next page can start after it."""

    group: int
    time: int
    key: str


class Page(NamedTuple, Generic[T]):
    items: list[T]
    last: Place | None


_AWAITED, _IN_PROGRESS, _LISTED = range(3)


def lobby(service: Service, limit: int, after: Place | None) -> Page[Table]:
    """The newest first. A game that has just filled may still be listed, so each is checked."""
    page = _latest(service, service.store.listing(), limit, after)
    return Page([table for table in page.items if table.code], page.last)


def games_of_player(
    service: Service, key: str, waiting: bool | None, limit: int, after: Place | None
) -> Page[tuple[Table, int]]:
    """Each game with the player's seat: those that await it, the rest in play, then the finished.

    Games in play are sorted as they are read, so that no move has to keep a list in order.
    """
    caller = Caller(player_id=authenticate(service, key).id)
    assert caller.player_id is not None
    listing = service.store.listing(caller.player_id)
    in_play: list[tuple[Place, Table]] = []
    if after is None or after.group != _LISTED:
        for table in service.store.games.tables(listing.unfinished()):
            awaited = table.seat_of(caller) in table.game.waiting_on
            place = _urgency(table, awaited)
            if waiting in (None, awaited) and (after is None or place > after):
                in_play.append((place, table))
        in_play.sort(key=lambda each: each[0])
        after = None

    tables = [table for _, table in in_play[:limit]]
    last = in_play[limit - 1][0] if len(in_play) > limit else None
    if last is None and not waiting:
        finished = _latest(service, listing, limit - len(tables), after)
        tables, last = tables + finished.items, finished.last
    return Page([(table, table.seat_of(caller)) for table in tables], last)


def _urgency(table: Table, awaited: bool) -> Place:
    # Without a clock, the game that has waited longest is the one that expires first.
    due = table.deadline.due if table.deadline else table.expires_at
    return Place(_AWAITED if awaited else _IN_PROGRESS, due, table.id)


def _latest(service: Service, listing: Listing, limit: int, after: Place | None) -> Page[Table]:
    entries = listing.latest(limit + 1, Entry(after.time, after.key) if after else None)
    tables = service.store.games.tables(entry.game_id for entry in entries[:limit])
    if len(entries) <= limit:
        return Page(tables, None)
    # With no room left on this page, the next must start just ahead of the first entry.
    time, game_id = entries[limit - 1] if limit else (entries[0].time + 1, "")
    return Page(tables, Place(_LISTED, time, game_id))


def record_of(
    service: Service, name: str, club: str | None, verified: bool, limit: int, after: Place | None
) -> tuple[Standing, Page[tuple[Opponent, Standing]]]:
    """The totals, and the opponents by name."""
    owner = record_owner(name, club, verified)
    totals, rows = service.store.records.read(owner, limit + 1, after.key if after else None)
    last = Place(_LISTED, 0, rows[limit - 1][0].key) if len(rows) > limit else None
    return totals, Page(rows[:limit], last)
