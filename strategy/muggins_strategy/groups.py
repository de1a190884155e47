"""Every group of up to four ranks, and arithmetic on spreads of scores.

A spread is an array with the chance of each score, from 0 upwards.
"""

from itertools import combinations_with_replacement

import numpy as np

from .network import Array
from .ranks import KEYS

# A hand and a crib together all but never score more.
SCORES = 40
POINTS = np.arange(SCORES, dtype=np.float32)
_DIGITS = 14 ** np.arange(3, -1, -1)


def keys_of(ranks: Array) -> Array:
    """`ranks.key_of` for many groups at once, each with its ranks in order along the last axis."""
    keys: Array = (ranks + 1) @ _DIGITS[4 - ranks.shape[-1] :]
    return keys


def counts_of(ranks: Array) -> Array:
    """Groups of ranks as counts by rank."""
    counts: Array = (ranks[..., None] == np.arange(13)).sum(axis=-2, dtype=np.int8)
    return counts


def joined(first: Array, second: Array) -> Array:
    """The key of each group of `first` together with each of `second`."""
    both = np.zeros((len(first), len(second), first.shape[1] + second.shape[1]), int)
    both[:, :, : first.shape[1]], both[:, :, first.shape[1] :] = first[:, None], second
    return keys_of(np.sort(both))


# By size, a row of ranks for each group.
GROUPS = [np.array(list(combinations_with_replacement(range(13), size)), int) for size in range(5)]
# By key, the group's row among those of its size.
ROW_OF = np.zeros(KEYS, int)
for _groups in GROUPS:
    ROW_OF[keys_of(_groups)] = np.arange(len(_groups))


def spreads_of(points: Array, weights: Array | None = None) -> Array:
    """For each row of scores, the total weight of each score."""
    rows = len(points)
    bins = points + np.arange(0, SCORES * rows, SCORES)[:, None]
    flat = None if weights is None else weights.ravel()
    return np.bincount(bins.ravel(), flat, rows * SCORES).reshape(rows, SCORES).astype(np.float32)


def sum_of(first: Array, second: Array) -> Array:
    """The spread of the sum of two independent scores: a convolution."""
    padded = np.zeros((*second.shape[:-1], 2 * SCORES - 1), np.float32)
    padded[..., SCORES - 1 :] = second
    return shifted_means(padded, np.ascontiguousarray(first[..., ::-1]), SCORES)


def shifted_means(by_score: Array, spread: Array, shifts: int) -> Array:
    """The mean of `by_score` over a spread, with 0, 1, 2 and so on added to each score."""
    shape, strides = (*by_score.shape[:-1], shifts, SCORES), (*by_score.strides, by_score.itemsize)
    shifted = np.ndarray(shape, by_score.dtype, by_score, strides=strides)
    means: Array = np.vecdot(shifted, spread[..., None, :])
    return means


def raise_by(spreads: Array, fraction: Array) -> None:
    """Add a fraction of a point to each spread, by moving that share of each score up by one."""
    moved = spreads[..., :-1] * fraction[..., None]
    spreads[..., :-1] -= moved
    spreads[..., 1:] += moved
