"""Chances of winning a two-player game, by the points that each side still needs."""

from typing import NamedTuple

import numpy as np

from .features import MARGIN
from .network import Array

MOST_NEEDED = 121


class Chances(NamedTuple):
    """Each lookup is indexed by MARGIN plus points needed. The first index of two is a place."""

    # That the leader wins: [leader's need, dealer's need], with only the crib left to count.
    before_crib: Array
    # That the seat wins: [place, its need, the other's], once its own hand is counted,
    before_show: Array
    # and once the crib is too, whoever has it.
    before_their_hand: Array


def chances_from(at_deal: Array, hands: Array, crib: Array) -> Chances:
    """From the leader's chances as a deal starts, and how hands (by place) and cribs score."""
    size = MARGIN + MOST_NEEDED + 1
    after_deal = np.zeros((size, size))
    after_deal[: MARGIN + 1] = 1
    after_deal[MARGIN + 1 :, MARGIN + 1 :] = 1 - at_deal[1:, 1:].T

    def before_the_other_hand(lookup: Array) -> Array:
        for_leader = _before_scoring(lookup, hands[1])
        for_dealer = 1 - _before_scoring(lookup.T, hands[0])
        return np.stack([for_leader, for_dealer]).astype(np.float32)

    before_crib = _before_scoring(after_deal, crib)
    return Chances(
        before_crib, before_the_other_hand(before_crib), before_the_other_hand(after_deal)
    )


def _before_scoring(lookup: Array, spread: Array) -> Array:
    """The lookup as it stands before the side of its columns scores by the given chances."""
    columns = np.arange(lookup.shape[1])
    before: Array = np.zeros_like(lookup)
    for points, chance in enumerate(spread):
        before += chance * lookup[:, np.maximum(columns - points, 0)]
    return before
