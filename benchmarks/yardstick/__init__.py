"""A frozen two-player cribbage opponent, for measuring bots against.

It keeps the four cards with the best expected hand, plus or minus the crib, and pegs by
weighing each card against the opponent's likely best reply. It ignores the score.
Cards are two characters, rank then suit: "5H", "TD", "JS". docs/bots.md gives its strength.
Never change how it chooses: every figure against it would have to be measured again.
"""

import json
from collections import Counter
from functools import cache
from itertools import combinations
from math import comb
from pathlib import Path

RANKS = "A23456789TJQK"
# Mean crib by the two ranks thrown, from this player's games against itself.
CRIB: dict[str, dict[str, float]] = json.loads(Path(__file__).with_name("crib.json").read_text())


def discard(hand: list[str], dealer: bool) -> list[str]:
    """Choose the crib's cards: two from a hand of six, or one from a hand of five."""
    unseen = Counter(dict.fromkeys(range(1, 14), 4))
    unseen.subtract(map(_rank, hand))
    suits = Counter(card[1] for card in hand)

    def worth(thrown: tuple[str, ...]) -> float:
        kept = [card for card in hand if card not in thrown]
        ranks = [_rank(card) for card in kept]
        total = sum(n * _hand_points(tuple(sorted([*ranks, r]))) for r, n in unseen.items())
        total += sum(13 - suits[card[1]] for card in kept if card[0] == "J")
        flush = len({card[1] for card in kept}) == 1
        total += flush * (13 - suits[kept[0][1]])
        crib = _crib_points(thrown, dealer)
        return total / unseen.total() + 4 * flush + (crib if dealer else -crib)

    return list(max(combinations(sorted(hand), len(hand) - 4), key=worth))


def play(hand: list[str], pile: list[str], seen: list[str], opponent_cards: int) -> str:
    """Choose a card that fits on `pile`, the cards played since the count was last reset.

    `seen` is every card known not to be in the opponent's hand: one's own cards as dealt,
    the starter, and what the opponent has played.
    """
    unseen = Counter(dict.fromkeys(range(1, 14), 4))
    unseen.subtract(map(_rank, set(seen)))
    table = tuple(map(_rank, pile))

    def worth(card: str) -> tuple[float, int]:
        after = (*table, _rank(card))
        rest = [_rank(other) for other in hand if other != card]
        return _peg_points(after) - _reply_cost(after, rest, unseen, opponent_cards), _rank(card)

    return max((card for card in sorted(hand) if _fits(table, _rank(card))), key=worth)


def _reply_cost(pile: tuple[int, ...], mine: list[int], unseen: Counter[int], held: int) -> float:
    """Expected points of the opponent's best-scoring reply, less one's own answer to it."""
    if not held or _count(pile) == 31:
        return 0.0
    replies = [(_peg_points((*pile, r)), r) for r in unseen if unseen[r] and _fits(pile, r)]
    cost, left, hands = 0.0, unseen.total(), comb(unseen.total(), held)
    for points, rank in sorted(replies, reverse=True):
        chance = (comb(left, held) - comb(left - unseen[rank], held)) / hands
        left -= unseen[rank]
        if points:
            after = (*pile, rank)
            answers = (_peg_points((*after, r)) for r in mine if _fits(after, r))
            cost += chance * (points - max(answers, default=0))
    return cost - comb(left, held) / hands


def _crib_points(thrown: tuple[str, ...], dealer: bool) -> float:
    table = CRIB["own" if dealer else "opponent"]
    ranks = "".join(sorted((card[0] for card in thrown), key=RANKS.index))
    if len(ranks) == 2:
        return table[ranks]
    return sum(table["".join(sorted(ranks + other, key=RANKS.index))] for other in RANKS) / 13


@cache
def _hand_points(ranks: tuple[int, ...]) -> int:
    groups = [group for size in range(2, 6) for group in combinations(ranks, size)]
    runs = [len(group) for group in groups if _is_run(group)]
    return (
        2 * sum(_count(group) == 15 for group in groups)
        + 2 * sum(a == b for a, b in combinations(ranks, 2))
        + sum(length for length in runs if length == max(runs))
    )


@cache
def _peg_points(pile: tuple[int, ...]) -> int:
    tails = [pile[-size:] for size in range(1, len(pile) + 1)]
    alike = max(len(tail) for tail in tails if len(set(tail)) == 1)
    run = max((len(tail) for tail in tails if _is_run(tail)), default=0)
    return 2 * (_count(pile) in (15, 31)) + alike * (alike - 1) + run


def _is_run(ranks: tuple[int, ...]) -> bool:
    return len(ranks) >= 3 and len(set(ranks)) == len(ranks) == max(ranks) - min(ranks) + 1


def _fits(pile: tuple[int, ...], rank: int) -> bool:
    return _count(pile) + min(rank, 10) <= 31


def _count(ranks: tuple[int, ...]) -> int:
    return sum(min(rank, 10) for rank in ranks)


def _rank(card: str) -> int:
    return RANKS.index(card[0]) + 1
