"""What a hand and a played card score. A total is the sum of its combinations."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations
from operator import itemgetter
from typing import Any, NamedTuple

from ._cards import RANK, Card, check_cards, count_of, in_order
from ._rules import PRESETS, Rules

HAND_KINDS = ("fifteen", "pair", "run", "flush", "nobs")
MAX_COUNT = 31

# Every way to pick two or more of five cards.
_Pick = Callable[[tuple[Any, ...]], tuple[Any, ...]]
_GROUPS: list[_Pick] = [
    itemgetter(*places) for size in range(2, 6) for places in combinations(range(5), size)
]


class Combination(NamedTuple):
    kind: str
    cards: tuple[Card, ...]
    points: int


def total(scored: Iterable[Combination]) -> int:
    points = 0
    for combination in scored:
        points += combination.points
    return points


def score_hand(
    cards: Sequence[Card], starter: Card, *, crib: bool = False, rules: Rules = PRESETS["standard"]
) -> tuple[Combination, ...]:
    """Every combination in four cards and the starter, in the order they are counted aloud."""
    if len(cards) != 4:
        raise ValueError(f"a hand has four cards besides the starter, not {len(cards)}")
    check_cards((*cards, starter))
    return hand_combinations(cards, starter, shortest_flush(rules, crib=crib))


def score_play(pile: Sequence[Card]) -> tuple[Combination, ...]:
    """What the last card of `pile`, the cards since the count was reset, scores."""
    check_cards(pile)
    count = count_of(pile)
    check_pile_count(count)
    return play_combinations(tuple(pile), count)


def check_pile_count(count: int) -> None:
    if not count:
        raise ValueError("the pile needs at least one card")
    if count > MAX_COUNT:
        raise ValueError(f"these cards count {count}, and a pile never passes {MAX_COUNT}")


def shortest_flush(rules: Rules, *, crib: bool) -> int:
    return rules.crib_flush if crib else 4


def hand_combinations(
    cards: Sequence[Card], starter: Card, least_flush: int
) -> tuple[Combination, ...]:
    five = in_order((*cards, starter))
    found = [
        Combination(kind, pick(five), points)
        for kind, pick, points in rank_combinations(tuple(map(RANK.__getitem__, five)))
    ]
    if cards[0][1] == cards[1][1] == cards[2][1] == cards[3][1]:
        if starter[1] == cards[0][1]:
            found.append(Combination("flush", five, 5))
        elif least_flush == 4:
            found.append(Combination("flush", in_order(cards), 4))
    nobs = "J" + starter[1]
    if nobs in cards:
        found.append(Combination("nobs", (nobs,), 1))
    return tuple(found)


@cache
def rank_combinations(ranks: tuple[int, ...]) -> tuple[tuple[str, _Pick, int], ...]:
    """The kind, cards and points of what five sorted ranks score. There are 6,175 of them."""
    fifteens, pairs, runs = [], [], []
    values = tuple(min(rank, 10) for rank in ranks)
    for pick in _GROUPS:
        group = pick(ranks)
        if sum(pick(values)) == 15:
            fifteens.append(("fifteen", pick, 2))
        if len(group) == 2 and group[0] == group[1]:
            pairs.append(("pair", pick, 2))
        if is_run(group):
            runs.append(("run", pick, len(group)))
    return (*fifteens, *pairs, *(run for run in runs if run[2] == runs[-1][2]))


def play_combinations(pile: tuple[Card, ...], count: int) -> tuple[Combination, ...]:
    found: tuple[Combination, ...] = ()
    if count == 15:
        found = (Combination("fifteen", pile, 2),)
    elif count == MAX_COUNT:
        found = (Combination("thirty_one", pile, 2),)

    # Most cards are too far in rank from the one below to be in a pair or a run with it.
    if len(pile) < 2 or abs(RANK[pile[-1]] - RANK[pile[-2]]) >= len(pile):
        return found

    alike = 1
    while alike < len(pile) and pile[-alike - 1][0] == pile[-1][0]:
        alike += 1
    if alike > 1:
        return (*found, Combination("pair", pile[-alike:], alike * (alike - 1)))

    if len(pile) >= 3:
        ranks = list(map(RANK.__getitem__, pile))
        for length in range(len(pile), 2, -1):
            if is_run(ranks[-length:]):
                return (*found, Combination("run", pile[-length:], length))
    return found


def is_run(ranks: Sequence[int]) -> bool:
    return len(ranks) >= 3 and max(ranks) - min(ranks) + 1 == len(ranks) == len(set(ranks))
