"""A tournament's order: by rank, then by wins within a small tie, then by name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import groupby, permutations

from ..common.cpu import paced
from ..common.names import fold_name
from ..service import Service
from .store import LeagueStore, Line

# A larger tie stays in order of name, so that a page need not read far beyond itself.
LARGEST_TIE = 4


def by_rank(lines: Sequence[Line], most: int | None = None) -> list[Line]:
    """The best first. A sort can't pause for other requests, so this goes through a heap."""
    heap: list[tuple[list[int], str, str, Line]] = []
    for line in paced(lines):
        best_is_least = [-total for total in line.totals.rank]
        heappush(heap, (best_is_least, fold_name(line.entrant.name), str(line.number), line))
    return [heappop(heap)[-1] for _ in paced(range(len(heap))[:most])]


def ties_in(lines: Iterable[Line]) -> list[list[Line]]:
    """Of lines that are in order of rank. One that ties with no other is a tie of one."""
    return [list(tied) for _, tied in groupby(lines, lambda line: line.totals.rank)]


def with_ties_broken(
    service: Service, league: str, span: tuple[int, int], lines: list[Line]
) -> list[Line]:
    """By wins against the others in the tie."""
    ties = ties_in(lines)
    pairs = [
        (one.number, other.number)
        for tied in ties
        if len(tied) <= LARGEST_TIE
        for one, other in permutations(tied, 2)
    ]
    wins = Counter[int]()
    for (winner, _), won in zip(
        pairs, service.store(LeagueStore).wins(league, pairs, *span), strict=True
    ):
        wins[winner] += won
    return [line for tied in ties for line in sorted(tied, key=lambda line: -wins[line.number])]
