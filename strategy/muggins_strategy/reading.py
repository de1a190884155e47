"""Reading the next seat's hidden cards, for many decisions at once.

A holding is as likely as the ways to deal it, times how often a good player keeps that hand, times
what a network makes of the cards that the seat chose to play and of the score.
"""

from typing import NamedTuple

import numpy as np

from .groups import GROUPS, POINTS, ROW_OF, SCORES, counts_of, joined, spreads_of
from .network import Array, one_hot, side_by_side
from .ranks import FOR_POINTS
from .stakes import NEEDS_WIDTH, needs_inputs

READING_WIDTH = 3 * 28 + 13 + 4 + NEEDS_WIDTH
# The network weighs holding each rank, holding two of it, how usual the hand is, and its aims.
AIMS, READING_OUTPUTS = 27, 31
_RANKS = np.arange(13)
_RANK_OR_NONE, _PLACE = one_hot(14)[:, 1:], one_hot(4)
_MOVE_UNITS = np.array([16, 2], np.float32)
# By cards unseen and by k, the log of how many times more ways there are to hold k than k - 1.
_MORE_WAYS = np.log(
    np.maximum((np.arange(5)[:, None] - np.arange(4)) / np.arange(1, 5), 1e-30), dtype=np.float32
)
# Near the end a player keeps whatever is likeliest to reach the target. By the points that it needs
# and those of its hand, these aims are: a high hand, and one that is enough with 0, 2 or 4 pegged.
_AIMS = np.array(
    [[POINTS / 8, *(need <= POINTS + pegs for pegs in (0, 2, 4))] for need in range(SCORES + 5)],
    np.float32,
)


class Reading(NamedTuple):
    # By rank: the chance that it holds one, that it holds two, and that this is its lowest.
    by_rank: Array
    # The spread of its hand's fifteens, pairs and runs.
    hand: Array
    # By the number of cards hidden, the chance of each group of ranks in those decisions.
    holdings: dict[int, Array]


def history_inputs(sights: Array) -> Array:
    moves, number = sights["next_moves"], len(sights)
    return side_by_side(
        _RANK_OR_NONE[moves[:, :, :2]].reshape(number, -1),
        (moves[:, :, 2:] / _MOVE_UNITS).reshape(number, -1),
        sights["next_declined"][:, None] >> _RANKS & 1,
        _PLACE[sights["next_place"]],
        needs_inputs(sights["needs"]),
    )


def aims_of(sights: Array) -> Array:
    """By decision, aim and the points of the next seat's hand."""
    aims: Array = _AIMS[np.minimum(sights["needs"][:, 1], len(_AIMS) - 1)]
    return aims


class Holdings:
    """Every group of this many hidden ranks, with every group of ranks already shown."""

    def __init__(self, hidden: int, keeps: Array, rank_points: Array) -> None:
        """`keeps` is by place and hand: the log of how much oftener it is kept than dealt."""
        groups = GROUPS[hidden]
        hands = joined(GROUPS[4 - hidden], groups)
        at_least = counts_of(groups)[:, None] > np.arange(4)[:, None]
        self._at_least = at_least.reshape(len(groups), 52).T.astype(np.float32)
        self._summary = side_by_side(at_least[:, 0], at_least[:, 1], counts_of(groups[:, :1]))
        self.keeps = keeps[:, ROW_OF[hands]]
        self._points = rank_points[hands].swapaxes(1, 2).copy()

    def chances(self, sights: Array, outputs: Array) -> Array:
        possible = sights["unseen"] * (sights["next_lowest"][:, None] <= _RANKS)
        weights = _MORE_WAYS[possible].swapaxes(1, 2).reshape(-1, 52)
        weights[:, :26] += outputs[:, :26]
        odds: Array = self.keeps[sights["next_place"], ROW_OF[sights["next_key"]]]
        odds *= 1 + outputs[:, 26:AIMS]
        odds += np.vecmat(weights, self._at_least)
        if sights["needs"][0, 0] != FOR_POINTS:
            by_points = np.vecmat(outputs[:, AIMS:], aims_of(sights))
            odds += by_points[np.arange(len(sights))[:, None], self.points(sights)]
        odds -= odds.max(axis=1, keepdims=True)
        # The floor keeps impossible holdings out of slow subnormal numbers.
        np.exp(np.maximum(odds, -40, out=odds), out=odds)
        odds /= odds.sum(axis=1, keepdims=True)
        return odds

    def summary(self, chances: Array) -> Array:
        by_rank: Array = np.vecmat(chances, self._summary)
        return by_rank

    def points(self, sights: Array) -> Array:
        """What the hand would score with each holding, leaving suits out."""
        points: Array = self._points[ROW_OF[sights["next_key"]], sights["starter"]]
        return points


def read(holdings: list[Holdings], sights: Array, outputs: Array, *, with_hand: bool) -> Reading:
    """`outputs` is what the reading network says of `history_inputs`."""
    number, left = len(sights), sights["next_left"]
    reading = Reading(
        np.zeros((number, 39), np.float32), np.zeros((number, SCORES), np.float32), {}
    )
    sizes = np.flatnonzero(np.bincount(left)).tolist()
    for hidden in sizes:
        which = left == hidden if len(sizes) > 1 else slice(None)
        alike, groups = sights[which], holdings[hidden]
        reading.holdings[hidden] = chances = groups.chances(alike, outputs[which])
        reading.by_rank[which] = groups.summary(chances)
        if with_hand:
            reading.hand[which] = spreads_of(groups.points(alike), chances)
    return reading
