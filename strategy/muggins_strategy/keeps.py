"""What each way to keep four cards is worth, for many hands at once. The rebuild shares this."""

from typing import NamedTuple

import numpy as np

from .groups import POINTS
from .lookups import Lookups
from .network import VALUE, Array, one_hot, run, side_by_side
from .stakes import POINT_VALUE, STAKES_WIDTH, Stakes, for_points

KEEPING_WIDTH = 3 * 13 + 4 + STAKES_WIDTH
_PLACE = one_hot(4)


class Keeps(NamedTuple):
    """Arrays by hand and by split."""

    stakes: Stakes
    # To and from the keeping network.
    inputs: Array
    outputs: Array
    # The mean of the hand, with the crib for or against it.
    show: Array
    # The chance of winning, with each point counted for POINT_VALUE more.
    worth: Array


def weigh_keeps(
    lookups: Lookups,
    place: int,
    needs: Array | None,
    kept: Array,
    thrown: Array,
    hands: Array,
    cribs: Array,
) -> Keeps:
    """`kept` and `thrown` are counts by rank; `hands` and `cribs` are spreads."""
    number, splits = kept.shape[:2]
    if needs is None or lookups.chances is None:
        stakes = for_points(number, splits)
    else:
        theirs = lookups.hands[1 - place]
        stakes = lookups.chances.stakes(np.full(number, place), needs, hands, theirs, cribs)
    places = _PLACE[np.full((number, splits), place)]
    inputs = side_by_side(kept > 0, np.maximum(kept - 1, 0), thrown, places, stakes.inputs())
    outputs = run(lookups.keeping, inputs)
    show = (hands + lookups.variant.crib_share(place) * cribs) @ POINTS
    worth = stakes.now + POINT_VALUE * show + stakes.scale * outputs[..., VALUE]
    return Keeps(stakes, inputs, outputs, show, worth)
