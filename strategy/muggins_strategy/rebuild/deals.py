"""Dealing and discarding by the million, as the expert would, with a little human noise."""

from typing import NamedTuple

import numpy as np

from muggins_engine import DECK, score_hand

from ..groups import GROUPS, SCORES, counts_of
from ..hands import orders_of
from ..keeps import weigh_keeps
from ..lookups import Lookups
from ..network import Array
from ..ranks import FOR_POINTS, JACK, KEYS, key_of
from .compiled import compiled

# How carelessly seats discard, in points. The careless few show what odd hands are worth.
MIXED = np.array([0.03] * 12 + [0.3] * 5 + [0.8] * 2 + [3.0])
CAREFUL = np.array([0.03, 0.03, 0.2])
# What a point is usually worth, as a chance of winning. Players take more care when it is more.
USUAL_SCALE = 0.025
# So many hands' splits stay in the processor's cache.
_PIECE = 128


class Deals(NamedTuple):
    """Arrays by deal, then by place, then by rank."""

    needs: Array
    kept: Array
    thrown: Array
    crib: Array
    starter: Array
    hand_points: Array
    crib_points: Array
    # What each seat's keep was judged by.
    inputs: Array
    now: Array
    scale: Array


def rank_points() -> Array:
    """The fifteens, pairs and runs of four cards by key and starter, from the engine's scorer."""
    lookup = np.zeros((KEYS, 13), np.int8)
    for counts in counts_of(GROUPS[4]):
        cards = [DECK[4 * rank + suit] for rank in range(13) for suit in range(counts[rank])]
        for starter in np.flatnonzero(counts < 4):
            found = score_hand(cards, DECK[4 * starter + 3])
            points = sum(each.points for each in found if each.kind not in ("flush", "nobs"))
            lookup[key_of(counts.tolist()), starter] = points
    return lookup


def deal(
    lookups: Lookups, points: Array, needs: Array, noises: Array, chance: np.random.Generator
) -> Deals:
    """A deal for each row of `needs`, which is by side."""
    pieces = [
        _deal(lookups, points, needs[start : start + _PIECE], noises, chance)
        for start in range(0, len(needs), _PIECE)
    ]
    return Deals(*map(np.concatenate, zip(*pieces, strict=True)))


def _deal(
    lookups: Lookups, points: Array, needs: Array, noises: Array, chance: np.random.Generator
) -> Deals:
    variant, number = lookups.variant, len(needs)
    size, to_crib, _ = variant.shape
    decks = chance.random((number, 52)).argsort()
    starters, every = decks[:, 51], np.arange(number)
    crib, by_place = [decks[:, 40 : 40 + to_crib]], []
    for place in range(variant.players):
        splits = np.sort(decks[:, place * size : (place + 1) * size])[:, orders_of(size)]
        kept, thrown, keys, hands = _weigh_splits(splits, points)
        own = None if needs[0, 0] == FOR_POINTS else needs[:, [place, 1 - place]]
        cribs = lookups.company.spreads[place].mean(axis=1)[keys]
        keeps = weigh_keeps(lookups, place, own, kept, thrown, hands, cribs)
        noise = chance.choice(noises, number) * keeps.stakes.scale.mean(axis=1).clip(0, USUAL_SCALE)
        noisy = keeps.worth + noise[:, None] * chance.gumbel(size=keeps.worth.shape)
        best = every, noisy.argmax(axis=1)
        crib.append(splits[best][:, :-4])
        scored = _points(splits[best][:, -4:], starters, 4, points)
        judged = keeps.inputs, keeps.stakes.now, keeps.stakes.scale
        by_place.append((kept[best], thrown[best], scored, *(each[best] for each in judged)))
    kept, thrown, scored, inputs, now, scale = (
        np.stack(each, axis=1) for each in zip(*by_place, strict=True)
    )
    cards = np.sort(np.hstack(crib))
    in_crib = _points(cards, starters, variant.rules.crib_flush, points)
    return Deals(
        needs,
        kept,
        thrown,
        counts_of(cards // 4),
        starters // 4,
        scored,
        in_crib,
        inputs,
        now,
        scale,
    )


@compiled
def keys_of_counts(counts: Array) -> Array:
    return np.array([key_of(row) for row in counts])


@compiled
def _weigh_splits(splits: Array, points: Array) -> tuple[Array, Array, Array, Array]:
    """For each hand and split: the ranks kept and thrown, the latter's key, and the spread."""
    number, ways, size = splits.shape
    kept, thrown = np.zeros((number, ways, 13), np.int8), np.zeros((number, ways, 13), np.int8)
    keys, spreads = np.zeros((number, ways), np.int64), np.zeros((number, ways, SCORES), np.float32)
    for hand in range(number):
        is_held = np.zeros(52, np.bool_)
        is_held[splits[hand, 0]] = True
        for way in range(ways):
            cards = splits[hand, way]
            for index in range(size):
                (thrown if index < size - 4 else kept)[hand, way, cards[index] // 4] += 1
            keys[hand, way], key = key_of(thrown[hand, way]), key_of(kept[hand, way])
            for suit in range(4):
                extra = _suit_points(cards[-4:], suit, 4)
                for rank in range(13):
                    if not is_held[4 * rank + suit]:
                        spreads[hand, way, points[key, rank] + extra] += 1 / (52 - size)
    return kept, thrown, keys, spreads


@compiled
def _points(groups: Array, starters: Array, shortest_flush: int, points: Array) -> Array:
    """Each row of `groups` is four card numbers in order."""
    scored = np.zeros(len(groups), np.int64)
    for index in range(len(groups)):
        key, starter = 0, starters[index]
        for card in groups[index]:
            key = key * 14 + card // 4 + 1
        by_suit = _suit_points(groups[index], starter % 4, shortest_flush)
        scored[index] = points[key, starter // 4] + by_suit
    return scored


@compiled
def _suit_points(cards: Array, suit: int, shortest_flush: int) -> int:
    """With a starter of this suit."""
    nobs = 0
    for card in cards:
        nobs += card == 4 * JACK + suit
    if not cards[0] % 4 == cards[1] % 4 == cards[2] % 4 == cards[3] % 4:
        return nobs
    return nobs + (5 if cards[0] % 4 == suit else 4 if shortest_flush == 4 else 0)
