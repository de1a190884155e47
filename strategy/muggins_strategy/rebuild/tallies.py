"""Lookups that are counted from many deals."""

from itertools import combinations

import numpy as np

from ..groups import GROUPS, ROW_OF, counts_of, keys_of, spreads_of
from ..network import Array
from ..ranks import KEYS
from ..stakes import MOST_NEEDED
from .compiled import compiled
from .deals import Deals, keys_of_counts
from .plays import NEVER, PEG_TOTALS


def ways_to_deal(size: int) -> Array:
    """For each group of this many ranks, its share of all the ways to deal so many cards."""
    ways: Array = np.array([1, 4, 6, 4, 1])[counts_of(GROUPS[size])].prod(axis=1)
    shares: Array = ways / ways.sum()
    return shares


def _shares(counts: Array) -> Array:
    """By place, how often each group of ranks occurs. One that never does keeps a small share."""
    dealt = ways_to_deal(int(counts[0, 0].sum()))
    rows = [ROW_OF[keys_of_counts(each)] for each in counts.swapaxes(0, 1)]
    times = np.array([np.bincount(each, minlength=len(dealt)) for each in rows])
    shares: Array = (times + 2000 * dealt) / (len(counts) + 2000)
    return shares.astype(np.float32)


def crib_company(deals: Deals) -> Array:
    """By place, how often each group of ranks is the rest of the crib."""
    return _shares(deals.crib[:, None] - deals.thrown)


def kept_with_company(deals: Deals) -> Array:
    """By place and the rest of the crib, how many of each rank the other seats keep."""
    company = deals.crib[:, None] - deals.thrown
    kept = deals.kept.sum(axis=1, keepdims=True) - deals.kept
    left = 4 - counts_of(GROUPS[int(company[0, 0].sum())])
    # A rare company is taken to tell nothing, as if these many deals had shown so.
    totals = np.stack([20 * kept[0, 0].sum() * left / left[0].sum()] * company.shape[1])
    times = np.full(totals.shape[:2], 20)
    for place in range(company.shape[1]):
        rows = ROW_OF[keys_of_counts(company[:, place])]
        np.add.at(totals[place], rows, kept[:, place])
        times[place] += np.bincount(rows, minlength=len(left))
    means: Array = (totals / times[..., None]).astype(np.float32)
    return means


def keeps(deals: Deals) -> Array:
    """By place and hand, the log of how much oftener it is kept than dealt."""
    odds: Array = np.log(_shares(deals.kept) / ways_to_deal(4), dtype=np.float32)
    return odds


def hands(deals: Deals) -> Array:
    return spreads_of(deals.hand_points.T) / len(deals.hand_points)


def tendencies(deals: Deals) -> Array:
    """By place and the key of some kept cards, how many of each rank are kept with them."""
    ranks = GROUPS[4]
    hands, keys = counts_of(ranks), keys_of(ranks)
    lookup = np.zeros((deals.kept.shape[1], KEYS, 13), np.float32)
    for place, kept in enumerate(deals.kept.swapaxes(0, 1)):
        times = np.bincount(keys_of_counts(kept), minlength=KEYS)[keys] + 0.1
        seen = np.full(KEYS, 1e-9)
        for shown in (each for size in range(4) for each in combinations(range(4), size)):
            played = counts_of(ranks[:, list(shown)])
            np.add.at(lookup[place], keys_of_counts(played), times[:, None] * (hands - played))
            np.add.at(seen, keys_of_counts(played), times)
        lookup[place] /= seen[:, None]
    return lookup[:, : 14**3]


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
