"""Dealing and discarding by the million, for points alone and with a little human noise."""

from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from muggins_engine import DECK, score_hand

from ..network import Array
from ..ranks import JACK, KEYS, key_of
from ..variants import Variant
from .compiled import compiled

# How carelessly seats discard, in points. The careless few show what odd hands are worth.
_NOISES = np.array([0.05] * 12 + [0.3] * 5 + [0.8] * 2 + [3.0])


class Deals(NamedTuple):
    """Arrays by deal, then by place, then by rank."""

    kept: Array
    thrown: Array
    crib: Array
    starter: Array
    hand_points: Array
    crib_points: Array


class Habits(NamedTuple):
    """What discards are chosen by: points by place and key."""

    crib: Array
    pegging: Array


def counts_of(groups: Array) -> Array:
    """Rows of ranks as rows of counts by rank."""
    counts: Array = (groups[:, :, None] == np.arange(13)).sum(axis=1).astype(np.int8)
    return counts


def all_hands() -> Array:
    return counts_of(np.array(list(combinations_with_replacement(range(13), 4))))


def rank_points() -> Array:
    """The fifteens, pairs and runs of four cards by key and starter, from the engine's scorer."""
    lookup = np.zeros((KEYS, 13), np.int8)
    for counts in all_hands():
        cards = [DECK[4 * rank + suit] for rank in range(13) for suit in range(counts[rank])]
        for starter in np.flatnonzero(counts < 4):
            found = score_hand(cards, DECK[4 * starter + 3])
            points = sum(each.points for each in found if each.kind not in ("flush", "nobs"))
            lookup[key_of(counts.tolist()), starter] = points
    return lookup


def deal(variant: Variant, number: int, points: Array, habits: Habits) -> Deals:
    players, (size, to_crib, discards) = variant.players, variant.shape
    deals = Deals(
        np.zeros((number, players, 13), np.int8),
        np.zeros((number, players, 13), np.int8),
        np.zeros((number, 13), np.int8),
        np.zeros(number, np.int64),
        np.zeros((number, players), np.int64),
        np.zeros(number, np.int64),
    )
    orders = np.array(
        [
            [*thrown, *(card for card in range(size) if card not in thrown)]
            for thrown in combinations(range(size), discards)
        ]
    )
    worth_of_crib = crib_shares(variant)
    _deal(deals, orders, to_crib, variant.rules.crib_flush, points, habits, worth_of_crib)
    return deals


def crib_shares(variant: Variant) -> Array:
    places = np.arange(variant.players)
    is_ours = (variant.players - 1 - places) % variant.sides == 0
    return np.where(is_ours, 1.0, -1 / (variant.sides - 1))


@compiled
def keys_of(counts: Array) -> Array:
    return np.array([key_of(row) for row in counts])


@compiled
def _deal(
    deals: Deals,
    orders: Array,
    to_crib: int,
    crib_flush: int,
    points: Array,
    habits: Habits,
    shares: Array,
) -> None:
    players, size = len(shares), orders.shape[1]
    deck, crib = np.arange(52), np.zeros(4, np.int64)
    for number in range(len(deals.starter)):
        np.random.shuffle(deck)
        starter = deck[51]
        crib[:to_crib] = deck[40 : 40 + to_crib]
        for place in range(players):
            hand = deck[place * size : (place + 1) * size]
            cards = hand[_choose(hand, orders, points, habits, place, shares[place])]
            start = to_crib + place * (size - 4)
            crib[start : start + size - 4] = cards[:-4]
            _count(cards[:-4], deals.thrown[number, place])
            _count(cards[-4:], deals.kept[number, place])
            by_rank = points[key_of(deals.kept[number, place]), starter // 4]
            deals.hand_points[number, place] = by_rank + _suit_points(cards[-4:], starter, 4)
        _count(crib, deals.crib[number])
        by_rank = points[key_of(deals.crib[number]), starter // 4]
        deals.crib_points[number] = by_rank + _suit_points(crib, starter, crib_flush)
        deals.starter[number] = starter // 4


@compiled
def _choose(
    hand: Array, orders: Array, points: Array, habits: Habits, place: int, share: float
) -> Array:
    """The order of the hand that has its discards first."""
    held, counts = np.zeros(13, np.int8), np.zeros(13, np.int8)
    _count(hand, held)
    noise = _NOISES[np.random.randint(len(_NOISES))]
    best, most = 0, -np.inf
    for index in range(len(orders)):
        cards = hand[orders[index]]
        _count(cards[:-4], counts)
        value = share * habits.crib[place, key_of(counts)]
        _count(cards[-4:], counts)
        key = key_of(counts)
        for starter in range(13):
            value += (4 - held[starter]) * points[key, starter] / (52 - len(hand))
        value += 0.25 * counts[JACK] + (4.2 if _is_one_suit(cards[-4:]) else 0)
        value += habits.pegging[place, key] + np.random.gumbel(0.0, noise)
        if value > most:
            best, most = index, value
    order: Array = orders[best]
    return order


@compiled
def _count(cards: Array, counts: Array) -> None:
    counts[:] = 0
    for card in cards:
        counts[card // 4] += 1


@compiled
def _is_one_suit(cards: Array) -> bool:
    return bool(cards[0] % 4 == cards[1] % 4 == cards[2] % 4 == cards[3] % 4)


@compiled
def _suit_points(cards: Array, starter: int, shortest_flush: int) -> int:
    nobs = int((cards == 4 * JACK + starter % 4).any())
    if not _is_one_suit(cards):
        return nobs
    return nobs + (5 if cards[0] % 4 == starter % 4 else 4 if shortest_flush == 4 else 0)
