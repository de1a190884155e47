"""What a throw to the opponent's crib gives away: python -m benchmarks.cribs

Schell's table and the expert's forecast, against cribs that are dealt and counted.
"""

import random
from collections.abc import Callable, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

from muggins_engine import DECK, Card, preset
from muggins_strategy import described
from muggins_strategy.discarding import DiscardChoice, rank_discards
from muggins_strategy.hands import numbers, others_than, points_by_starter, splits_of
from muggins_strategy.network import Array

from . import schell, yardstick

HANDS = 20_000
SHOWN = ("88", "68", "67", "55", "TK")


def ranked(hand: Sequence[Card], *, dealer: bool) -> list[DiscardChoice]:
    return rank_discards(described.discarding(preset(), hand, dealer, 2))


def by_schells_table(hand: Sequence[Card]) -> Sequence[Card]:
    splits = splits_of(hand)
    throws = [splits.discards(index) for index in range(len(splits.kept))]
    cribs = [schell.OWN[first[0] + second[0]] for first, second in throws]
    return throws[int(np.argmax(splits.points.mean(axis=1) + cribs))]


DEALERS: dict[str, Callable[[list[Card]], Sequence[Card]]] = {
    "expert": lambda hand: ranked(hand, dealer=True)[0].cards,
    "yardstick": lambda hand: yardstick.discard(hand, dealer=True),
    "Schell's table": by_schells_table,
}


def ways_to_throw(throw: str) -> list[tuple[Card, Card]]:
    return [pair for pair in combinations(DECK, 2) if pair[0][0] + pair[1][0] == throw]


def counted(throw: str, hands: Array, thrown: Array) -> float:
    """The mean crib over the dealers' hands that the throw leaves possible, and every starter."""
    ways, means = ways_to_throw(throw), []
    for index, pair in enumerate(map(numbers, ways)):
        mine = np.arange(len(hands)) % len(ways) == index
        mine &= ~np.isin(hands, pair).any(axis=1)
        cribs = np.sort(np.hstack([thrown[mine], np.tile(pair, (mine.sum(), 1))]))
        starters = others_than(pair)
        is_free = (hands[mine][:, :, None] != starters).all(axis=1)
        means.append(points_by_starter(cribs, starters, 5)[is_free].mean())
    return fmean(means)


def forecast(throw: str, chance: random.Random) -> float:
    """The expert's, with any four other cards."""
    ways, cribs = ways_to_throw(throw), []
    for pair in ways * (192 // len(ways)):
        hand = [*pair, *chance.sample([card for card in DECK if card not in pair], 4)]
        cribs += [each.crib for each in ranked(hand, dealer=False) if each.cards == pair]
    return fmean(cribs)


def main() -> None:
    chance = random.Random(1)
    hands = [chance.sample(DECK, 6) for _ in range(HANDS)]
    dealt = np.array([*map(numbers, hands)])
    tables = {
        "Schell": schell.OPPONENTS,
        "forecast": {throw: forecast(throw, chance) for throw in schell.THROWS},
    }
    for name, discard in DEALERS.items():
        thrown = np.array([numbers(discard(hand)) for hand in hands])
        tables[f"dealt by {name}"] = {each: counted(each, dealt, thrown) for each in schell.THROWS}
    for name, table in tables.items():
        figures = (f"{throw} {table[throw]:.2f}" for throw in SHOWN)
        print(f"{name}: all 91 {fmean(table.values()):.2f},", ", ".join(figures))


if __name__ == "__main__":
    main()
