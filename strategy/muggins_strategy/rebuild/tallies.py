"""Lookups that are counted from many deals."""

from itertools import combinations

import numpy as np

from ..chances import MOST_NEEDED
from ..network import PEG_TOTALS, Array, Layers, outlook_from, outlook_inputs, run
from ..ranks import KEYS
from ..variants import Variant
from .compiled import compiled
from .deals import Deals, all_hands, counts_of, keys_of
from .plays import FOR_POINTS, NEVER


def crib_means(deals: Deals) -> Array:
    """The mean crib by place and what was thrown."""
    means = []
    for thrown in deals.thrown.swapaxes(0, 1):
        keys = keys_of(thrown)
        totals = np.bincount(keys, deals.crib_points, KEYS) + deals.crib_points.mean()
        means.append(totals / (np.bincount(keys, minlength=KEYS) + 1))
    return np.array(means)


def crib_company(deals: Deals) -> Array:
    """By place and key, how often those ranks are the rest of the crib."""
    rests = deals.crib - deals.thrown.swapaxes(0, 1)
    counts = np.array([np.bincount(keys_of(rest), minlength=14**3) for rest in rests])
    return ((counts + 0.5) / len(deals.crib)).astype(np.float32)


def tendencies(deals: Deals) -> Array:
    """By place and the key of some kept cards, how many of each rank are kept with them."""
    hands = all_hands()
    ranks, keys = np.array([np.repeat(np.arange(13), hand) for hand in hands]), keys_of(hands)
    lookup = np.zeros((deals.kept.shape[1], KEYS, 13), np.float32)
    for place, kept in enumerate(deals.kept.swapaxes(0, 1)):
        times = np.bincount(keys_of(kept), minlength=KEYS)[keys] + 0.1
        seen = np.full(KEYS, 1e-9)
        for shown in (each for size in range(4) for each in combinations(range(4), size)):
            played = counts_of(ranks[:, list(shown)])
            np.add.at(lookup[place], keys_of(played), times[:, None] * (hands - played))
            np.add.at(seen, keys_of(played), times)
        lookup[place] /= seen[:, None]
    return lookup


def pegging_gains(variant: Variant, outlook: Layers) -> Array:
    """By place and key, the points that a hand is expected to gain in the play."""
    hands, totals = all_hands(), np.arange(PEG_TOTALS)
    gains = np.zeros((variant.players, KEYS))
    for place in range(variant.players):
        mine, theirs = outlook_from(
            run(outlook, outlook_inputs(hands, place, FOR_POINTS, FOR_POINTS))
        )
        gain = mine[:, :PEG_TOTALS] @ totals - theirs @ totals / (variant.sides - 1)
        gains[place, keys_of(hands)] = gain
    return gains


def spread(points: Array) -> Array:
    return np.bincount(points, minlength=30) / len(points)


def winning_chances(deals: Deals, plays: Array) -> Array:
    """The leader's chance as a deal starts, by the points that it and the dealer need."""
    shows = deals.hand_points + np.outer(deals.crib_points, [0, 1])
    reached = np.ascontiguousarray(plays["reached"][:, :2].transpose(1, 2, 0))
    return _work_backwards(plays["pegged"][:, :2] + shows, reached).astype(np.float32)


@compiled
def _work_backwards(totals: Array, reached: Array) -> Array:
    """Every deal scores, so a position depends only on ones that need fewer points in all."""
    chances = np.zeros((MOST_NEEDED + 1, MOST_NEEDED + 1))
    for both in range(2, 2 * MOST_NEEDED + 1):
        for leader in range(max(1, both - MOST_NEEDED), min(both - 1, MOST_NEEDED) + 1):
            dealer, wins = both - leader, 0.0
            for deal in range(len(totals)):
                leader_out = reached[0, leader, deal] if leader < PEG_TOTALS else NEVER
                dealer_out = reached[1, dealer, deal] if dealer < PEG_TOTALS else NEVER
                if leader_out != dealer_out:
                    wins += leader_out < dealer_out
                elif totals[deal, 0] >= leader:
                    wins += 1
                elif totals[deal, 1] < dealer:
                    wins += 1 - chances[dealer - totals[deal, 1], leader - totals[deal, 0]]
            chances[leader, dealer] = wins / len(totals)
    return chances
