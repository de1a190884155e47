"""Reading a page of public games."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from ..common.names import fold_name
from ..common.paging import Cursor, Page
from ..common.times import now
from ..games.attendance import HOST_REMEMBERED, awaits_strangers
from ..games.store.games import GameStore
from ..games.store.sightings import SightingStore
from ..games.table import Table
from ..people.store.online import OnlineStore
from ..service import Service
from .store import IN_PLAY, OPEN, LobbyStore

# A page that filters leave short is filled from at most this many games more.
MOST_PASSED_OVER = 200


class Filters(Struct):
    rated: bool | None = None
    preset: str | None = None
    players: int | None = None
    bots: bool | None = None
    max_seconds: int | None = None
    min_rating: int | None = None
    max_rating: int | None = None
    away: bool = False

    def matches(self, table: Table) -> bool:
        clock, low, high = table.options.clock, self.min_rating, self.max_rating
        ratings = [seat.rating.value for seat in table.seats if seat.rating]
        has_bots = any(seat.bot or seat.is_bot_account for seat in table.seats)
        return (
            self.rated in (None, table.options.rated)
            and self.preset in (None, table.game.rules.preset)
            and self.players in (None, len(table.seats))
            and self.bots in (None, has_bots)
            and (self.max_seconds is None or bool(clock and clock.seconds <= self.max_seconds))
            and (low is None or min(ratings, default=-1) >= low)
            and (high is None or bool(ratings and max(ratings) <= high))
        )


def open_games(service: Service, filters: Filters, limit: int, after: Cursor | None) -> Page[Table]:
    def is_wanted(table: Table) -> bool:
        # A game that has just filled may still be listed.
        is_match = bool(table.open_code) and filters.matches(table)
        return is_match and (filters.away or _has_its_host(service, table))

    service.store(OnlineStore).drop_lapsed()
    return _page(service, OPEN, is_wanted, limit, after)


def games_in_play(
    service: Service, filters: Filters, limit: int, after: Cursor | None
) -> Page[Table]:
    return _page(service, IN_PLAY, lambda x: not x.finished_at and filters.matches(x), limit, after)


def _has_its_host(service: Service, table: Table) -> bool:
    return (
        not awaits_strangers(table)
        or now() - table.created_at < HOST_REMEMBERED
        or service.store(SightingStore).has_host(table.id)
        or service.store(OnlineStore).has(fold_name(table.seats[0].name or ""))
    )


def _page(
    service: Service,
    which: str,
    is_wanted: Callable[[Table], bool],
    limit: int,
    after: Cursor | None,
) -> Page[Table]:
    def wanted(game_id: str) -> Table | None:
        table = service.store(GameStore).table(game_id)
        return table if table and is_wanted(table) else None

    chosen: list[Table] = []
    for most in (limit, MOST_PASSED_OVER):
        listed = service.store(LobbyStore).read(which, most + 1, after)
        tables = service.together([partial(wanted, each.id) for each in listed[:most]])
        for after, table in zip(listed, tables, strict=False):
            chosen += [table] if table else []
            if len(chosen) == limit:
                return Page(chosen, None if after == listed[-1] else after)
        if len(listed) <= most:
            return Page(chosen, None)
    return Page(chosen, after)
