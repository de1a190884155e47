"""What groups of four cards score with each possible starter."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from muggins_engine import DECK, Card

from .groups import keys_of
from .lookups import rank_points
from .network import Array
from .ranks import JACK

# A card's number is four times its rank, plus its suit.
NUMBER = {card: number for number, card in enumerate(DECK)}


class Splits(NamedTuple):
    """Every way to part a hand into discards and four kept: a row of card numbers for each."""

    thrown: Array
    kept: Array
    starters: Array
    # By split and starter.
    points: Array

    def discards(self, index: int) -> tuple[Card, ...]:
        return tuple([DECK[number] for number in self.thrown[index].tolist()])


def numbers(cards: Iterable[Card]) -> Array:
    return np.array(sorted([NUMBER[card] for card in cards]), np.int64)


def others_than(cards: Array) -> Array:
    is_left = np.ones(52, bool)
    is_left[cards] = False
    return np.flatnonzero(is_left)


def splits_of(hand: Sequence[Card], *, suited: bool = True) -> Splits:
    cards = numbers(hand)
    orders, starters = cards[orders_of(len(hand))], others_than(cards)
    kept = orders[:, -4:]
    return Splits(orders[:, :-4], kept, starters, points_by_starter(kept, starters, suited=suited))


@cache
def orders_of(size: int) -> Array:
    """A row of indexes for each split of a hand, the discards first."""
    throws = combinations(range(size), size - 4)
    return np.array([[*thrown, *sorted({*range(size)} - {*thrown})] for thrown in throws])


def points_by_starter(
    groups: Array, starters: Array, shortest_flush: int = 4, *, suited: bool = True
) -> Array:
    """Each row of `groups` is four card numbers in order."""
    points: Array = rank_points()[keys_of(groups >> 2)][:, starters >> 2].astype(np.int64)
    if suited:
        suits, starter_suits = groups & 3, starters & 3
        points += (groups[:, :, None] == 4 * JACK + starter_suits).any(axis=1)
        if (flushes := is_flush(groups)).any():
            short = 4 * (shortest_flush == 4)
            points[flushes] += np.where(starter_suits == suits[flushes, :1], 5, short)
    return points


def is_flush(groups: Array) -> Array:
    flushes: Array = (groups & 3 == groups[:, :1] & 3).all(axis=1)
    return flushes


def best_hand(hand: Sequence[Card]) -> tuple[tuple[Card, ...], float]:
    """The discards that leave the hand with the highest mean score, and that score."""
    splits = splits_of(hand)
    means = splits.points.mean(axis=1)
    best = int(means.argmax())
    return splits.discards(best), float(means[best])
