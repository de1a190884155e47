"""The last cards of a two-handed play, laid out in many ways at once."""

from typing import NamedTuple

import numpy as np

from .network import Array
from .ranks import MAX_COUNT, WORTH, pegging_points
from .sight import Sight

# Stands for a card that is not there. It never fits.
NO_CARD = 13
_FEW = 26
_WORTH = np.array([*WORTH, 99])


class Pegged(NamedTuple):
    mine: Array
    theirs: Array


def play_out(sight: Sight, now: Array, last: Array, first: Array, second: Array) -> Pegged:
    """What each side pegs, until one pegs out, for ranks that broadcast together.

    The seat plays `now` and keeps `last`. The other plays `first` as soon as it fits, and `second`
    when it doesn't. So neither makes a choice that depends on a card which it hasn't seen.
    """
    card, last, first, second = np.broadcast_arrays(now, last, first, second)
    pile, count = np.full(card.shape, sight.pile), np.full(card.shape, sight.pile_count)
    mine, theirs = np.zeros((2, *card.shape), int)
    is_theirs = np.zeros(card.shape, bool)
    for left in range(sight.next_left + 1, -1, -1):
        points = _points(pile, count, card)
        pile, count = pile * 16 + card + 1, count + _WORTH[card]
        their_least = _WORTH[np.minimum(first, second)]
        is_stuck = count + np.minimum(_WORTH[last], their_least) > MAX_COUNT
        points += is_stuck & (count < MAX_COUNT)
        points *= (mine < sight.needs[0]) & (theirs < sight.needs[1])
        mine, theirs = mine + points * ~is_theirs, theirs + points * is_theirs
        if not left:
            break

        pile, count = pile * ~is_stuck, count * ~is_stuck
        room = MAX_COUNT - count
        is_theirs = (their_least <= room) & (~is_theirs | (_WORTH[last] > room))
        is_first = is_theirs & (_WORTH[first] <= room)
        card = np.where(is_theirs, np.where(is_first, first, second), last)
        last = np.where(is_theirs, last, NO_CARD)
        first = np.where(is_first, NO_CARD, first)
        second = np.where(is_theirs & ~is_first, NO_CARD, second)
    return Pegged(mine, theirs)


def _points(pile: Array, count: Array, card: Array) -> Array:
    if pile.size <= _FEW:
        each = map(pegging_points, pile.ravel().tolist(), count.ravel().tolist())
        by_rank = np.array([*each]).reshape(pile.shape)
    else:
        # Most of the ways share a pile with others, so each pile is scored once.
        states, which = np.unique(pile * 32 + count, return_inverse=True)
        by_rank = np.array([pegging_points(*divmod(each, 32)) for each in states.tolist()])[which]
    points: Array = by_rank >> 4 * card & 15
    return points
