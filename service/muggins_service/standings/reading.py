"""A page of a league, in a tournament's order."""

from ..common.cpu import TimeSlice
from ..common.paging import LAST_PART, Cursor, Page
from ..common.times import NEVER
from ..games.observers import sync_endings
from ..ratelimits.limits import Limit
from ..service import Service
from .counting import StandingsObserver, leagues_of
from .order import LARGEST_TIE, by_rank, with_ties_broken
from .store import LeagueStore, Line

PEOPLE_SUMMED = Limit("people in standings between dates", "100000 per minute")
_SUMMED_AT_ONCE = 100


def standings_page(
    service: Service,
    league: str,
    span: tuple[int, int],
    limit: int,
    after: Cursor | None,
    client: str | None,
) -> Page[Line]:
    sync_endings(service, StandingsObserver(), lambda table: league in leagues_of(table))
    start = after.time if after else 0
    # With some on each side of the page, since a tie may reach over its edge.
    first = max(start - LARGEST_TIE, 0)
    count = start - first + limit + LARGEST_TIE
    if span == (0, NEVER):
        lines = service.store(LeagueStore).in_order(league, first, count)
    else:
        lines = by_rank(_all_between(service, league, span, client), first + count)[first:]
    return page_from(with_ties_broken(service, league, span, lines)[start - first :], start, limit)


def page_from(lines: list[Line], start: int, limit: int) -> Page[Line]:
    """`lines` begin at the place `start`."""
    return Page(lines[:limit], Cursor(LAST_PART, start + limit, "") if len(lines) > limit else None)


def _all_between(
    service: Service, league: str, span: tuple[int, int], client: str | None
) -> list[Line]:
    """This costs as much as there are people, however many games they played."""
    leagues, lines, time_slice = service.store(LeagueStore), list[Line](), TimeSlice()
    cost = min(leagues.count_played_since(league, span[0]), PEOPLE_SUMMED.rate.amount)
    PEOPLE_SUMMED.spend(service, client, cost)
    numbers = leagues.played_since(league, span[0])
    for start in range(0, len(numbers), _SUMMED_AT_ONCE):
        lines += leagues.between(league, numbers[start : start + _SUMMED_AT_ONCE], *span)
        time_slice.yield_if_due()
    return lines
