"""A tournament's order: by rank, then by wins within a small tie, then by name."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby, permutations

from ..common.names import fold_name
from ..service import Service
from .store import LeagueStore, Line

# A larger tie stays in order of name, so that a page need not read far beyond itself.
LARGEST_TIE = 4


def by_rank(lines: Iterable[Line]) -> list[Line]:
    by_name = sorted(lines, key=lambda line: (fold_name(line.entrant.name), str(line.number)))
    return sorted(by_name, key=lambda line: line.totals.rank, reverse=True)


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
