"""A page of a league, in a tournament's order."""

from collections import Counter
from itertools import groupby, permutations

from ..common.cpu import TimeSlice
from ..common.names import fold_name
from ..common.paging import LAST_PART, Cursor, Page
from ..common.times import NEVER
from ..games.observers import sync_endings
from ..ratelimits.limits import Limit
from ..service import Service
from .counting import StandingsObserver, leagues_of
from .store import LeagueStore, Line

PEOPLE_SUMMED = Limit("people in standings between dates", "100000 per minute")
# A larger tie stays in order of name, so that a page need not read far beyond itself.
_LARGEST_TIE = 4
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
    first = max(start - _LARGEST_TIE, 0)
    count = start - first + limit + _LARGEST_TIE
    if span == (0, NEVER):
        lines = service.store(LeagueStore).in_order(league, first, count)
    else:
        lines = _in_order_between(service, league, span, client)[first : first + count]
    lines = _with_ties_broken(service, league, span, lines)[start - first :]
    return Page(lines[:limit], Cursor(LAST_PART, start + limit, "") if len(lines) > limit else None)


def _in_order_between(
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
    lines.sort(key=lambda line: (fold_name(line.entrant.name), str(line.number)))
    return sorted(lines, key=lambda line: line.totals.rank, reverse=True)


def _with_ties_broken(
    service: Service, league: str, span: tuple[int, int], lines: list[Line]
) -> list[Line]:
    """By wins against the others in the tie."""
    ties = [list(tied) for _, tied in groupby(lines, lambda line: line.totals.rank)]
    pairs = [
        (one.number, other.number)
        for tied in ties
        if len(tied) <= _LARGEST_TIE
        for one, other in permutations(tied, 2)
    ]
    wins = Counter[int]()
    for (winner, _), won in zip(
        pairs, service.store(LeagueStore).wins(league, pairs, *span), strict=True
    ):
        wins[winner] += won
    return [line for tied in ties for line in sorted(tied, key=lambda line: -wins[line.number])]
