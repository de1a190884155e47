"""The stakes: a seat's chance of winning from the show, and what pegging would do to it.

Everything here is for many decisions at once, and for two players unless it is `for_points`.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .groups import SCORES, shifted_means, sum_of
from .network import Array, side_by_side
from .ranks import FOR_POINTS, MOST_PEGGED

MOST_NEEDED = 121
# A point is worth this much chance of winning on top of its real effect, so that a game which is
# as good as decided is still played for points.
POINT_VALUE = 0.0004

_PEGS = np.arange(MOST_PEGGED + 1, dtype=np.float32)
_REACH = SCORES + MOST_PEGGED
# No side can go further past the target than this in one deal.
_OVERSHOOT = 100
# A point's worth is the mean of what 2, 4 and 8 points do for each side, point for point.
_PER_POINT = np.isin(_PEGS, (2, 4, 8)) / np.maximum(_PEGS, 1) / 6
_STEPS = np.array([1, 2, 3, 4, 6, 8])
_NEAR = np.array([1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 26])
NEEDS_WIDTH = 2 * len(_NEAR)
STAKES_WIDTH = 2 * len(_STEPS) + 2 + NEEDS_WIDTH


class Stakes(NamedTuple):
    """Arrays by decision, and then by the seat's choices of hand."""

    # The chance of winning if nobody pegs any more.
    now: Array
    # What a point is worth, as a chance of winning.
    scale: Array
    # By points pegged, what they are worth to the seat and what they cost it if the others' are.
    gains: Array
    losses: Array
    # The seat's and the other side's; the same for every choice.
    needs: Array

    def inputs(self) -> Array:
        near = needs_inputs(self.needs)[:, None].repeat(self.now.shape[1], axis=1)
        return side_by_side(
            self.gains[..., _STEPS] / _STEPS - 1,
            self.losses[..., _STEPS] / _STEPS - 1,
            2 * self.now[..., None] - 1,
            4 * np.sqrt(self.scale[..., None]),
            near,
        )


def needs_inputs(needs: Array) -> Array:
    return (needs[:, :, None] <= _NEAR).reshape(-1, NEEDS_WIDTH)


def for_points(decisions: int, choices: int) -> Stakes:
    """The stakes when the score is unknown or ignored: every point is worth the same."""
    ones = np.ones((decisions, choices))
    pegs = ones[..., None] * _PEGS
    return Stakes(ones / 2, ones * POINT_VALUE, pegs, pegs, np.full((decisions, 2), FOR_POINTS))


class Chances:
    """A seat's chance of winning once a deal has been counted, the leader's hand first."""

    def __init__(self, at_deal: Array) -> None:
        """`at_deal` is the leader's chance as a deal starts, by its need and the dealer's."""
        leader = np.zeros((MOST_NEEDED + _OVERSHOOT,) * 2, np.float32)
        leader[MOST_NEEDED:] = 1
        # The next deal is the other's.
        leader[:MOST_NEEDED, :MOST_NEEDED] = 1 - at_deal[:0:-1, :0:-1].T
        # By place, then the seat's score and the other's in a game to 121.
        self.by_score = np.stack([leader, 1 - leader.T])
        self._windows = sliding_window_view(self.by_score, (_REACH, _REACH), axis=(1, 2))

    def window(self, place: Array, needs: Array) -> Array:
        """By decision, and by the points that the seat and the other go on to score."""
        scores = MOST_NEEDED - needs
        window: Array = self._windows[place, scores[:, 0], scores[:, 1]]
        return window

    def stakes(self, place: Array, needs: Array, mine: Array, theirs: Array, crib: Array) -> Stakes:
        """`mine`, `theirs` and `crib` are the spreads of the hands and crib, by choice."""
        deals = place[:, None, None] == 1
        with_crib = sum_of(np.where(deals, mine, theirs), crib)
        mine, theirs = np.where(deals, with_crib, mine), np.where(deals, theirs, with_crib)

        window = self.window(place, needs)
        ahead = shifted_means(theirs @ window[:, :, :SCORES].swapaxes(1, 2), mine, len(_PEGS))
        behind = shifted_means(mine @ window[:, :SCORES], theirs, len(_PEGS))
        now = ahead[..., :1]
        # Pegging out wins before anything is counted.
        pegs_out = needs[:, None, :, None] <= _PEGS
        gains = np.where(pegs_out[:, :, 0], 1, ahead) - now + POINT_VALUE * _PEGS
        losses = now - np.where(pegs_out[:, :, 1], 0, behind) + POINT_VALUE * _PEGS
        scale = (gains + losses) @ _PER_POINT
        return Stakes(
            now[..., 0], scale, gains / scale[..., None], losses / scale[..., None], needs
        )
