"""Arithmetic on bare ranks, 0 (ace) to 12 (king), where suits don't matter.

The rebuild compiles these with numba, so they keep to numbers, loops and indexing.
"""

from functools import lru_cache
from typing import Any, TypeAlias

# Thirteen numbers, one a rank: a list here, and an array in the rebuild.
ByRank: TypeAlias = Any

JACK = 10
MAX_COUNT = 31
KEYS = 14**4
# What a side is said to need when the score is unknown or ignored.
FOR_POINTS = 999
# More points than this from one exchange are too rare to tell apart.
MOST_PEGGED = 12
# What each rank adds to the count.
WORTH = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)


def key_of(counts: ByRank) -> int:
    """Where up to four cards are found in a lookup: their ranks in order, as digits of base 14."""
    key = 0
    for rank in range(13):
        for _ in range(counts[rank]):
            key = key * 14 + rank + 1
    return key


def laid_on(pile: int, rank: int) -> int:
    """A pile is a number too: a hexadecimal digit for each card, the latest last."""
    return pile * 16 + rank + 1


@lru_cache(maxsize=32768)
def pegging_points(pile: int, count: int) -> int:
    """What each rank would peg on the pile, a hexadecimal digit each; read it with `points_for`."""
    points = 0
    for goal in (15, MAX_COUNT):
        if goal - count == 10:
            points += 0x2222 << 4 * 9
        elif 1 <= goal - count < 10:
            points += 2 << 4 * (goal - count - 1)
    if pile == 0:
        return points

    top, alike, rest = pile % 16, 1, pile // 16
    while rest % 16 == top:
        alike, rest = alike + 1, rest // 16
    if alike < 4:
        points += alike * (alike + 1) << 4 * (top - 1)

    # Going back down the pile, see which ranks would make a run of the cards so far.
    seen, low, high, length, runs, rest = 0, 12, 0, 0, 0, pile
    while rest and not seen >> (rest % 16 - 1) & 1:
        rank, rest = rest % 16 - 1, rest // 16
        seen, low, high, length = seen | 1 << rank, min(low, rank), max(high, rank), length + 1
        if length >= 2 and high - low <= length:
            for rank in range(max(high - length, 0), min(low + length, 12) + 1):
                if not seen >> rank & 1:
                    runs = runs & ~(15 << 4 * rank) | (length + 1) << 4 * rank
    return points + runs


def points_for(points: int, rank: int) -> int:
    """Meaningful only for a rank that fits."""
    return points >> 4 * rank & 15


def lowest_after_pass(count: int) -> int:
    """A seat that passes at this count holds no rank below the one returned."""
    return 13 if MAX_COUNT - count >= 10 else MAX_COUNT - count


@lru_cache(maxsize=2048)
def declined_ranks(pile: int, count: int, played: int) -> int:
    """A bit for each rank that would have pegged more than the one that was played."""
    points, declined = pegging_points(pile, count), 0
    for rank in range(13):
        if count + WORTH[rank] <= MAX_COUNT and points_for(points, rank) > points_for(
            points, played
        ):
            declined |= 1 << rank
    return declined
