"""Self-play, turned into what each network should have said.

At each decision every card is tried against the same hidden cards, so the luck of the deal cancels
between them. A try runs to the seat's next decision, and the network's own estimate does the rest.
"""

from typing import NamedTuple

import numpy as np

from ..features import ANSWER, COUNT, GO, RISK
from ..groups import SCORES, sum_of
from ..lookups import Lookups
from ..network import CORRECTION, MY_PEGS, OUTPUTS, THEIR_PEGS, VALUE, Array, one_hot
from ..ranks import FOR_POINTS, MAX_COUNT, WORTH
from ..stakes import POINT_VALUE
from ..survey import crib_spreads
from .deals import USUAL_SCALE, Deals
from .plays import PIECE, Choices, best_rows, lay_each, make_choices, next_choices

# A deal is an ending once a side needs this few.
ENDING = 20
_SCORE = one_hot(SCORES)


class Examples(NamedTuple):
    """Decisions, padded to the same number of choices each, with how every choice turned out."""

    rows: Array
    is_choice: Array
    targets: Array
    weights: Array


class Hidden(NamedTuple):
    """What seats saw, and the ranks that the next seat really held."""

    sights: Array
    held: Array


class Lesson(NamedTuple):
    keeping: Examples
    reading: Hidden
    pegging: Examples


def lesson_from(deals: Deals, plays: Array, lookups: Lookups) -> Lesson:
    """`plays` are the deals' own, about to start. They are played out."""
    players = deals.kept.shape[1]
    # By deal and place, the seat's estimates at its first card. Here CORRECTION is the whole chance
    # of winning if nobody pegs, which is certain when his heels has won.
    first = np.full((len(plays), players, OUTPUTS), np.nan)
    first[plays["over"]] = 0
    first[plays["over"], -1, CORRECTION] = 1
    pegging, reading = [], []
    for begin in range(0, len(plays), PIECE):
        piece = plays[begin : begin + PIECE]
        while not piece["over"].all():
            choices = next_choices(piece, lookups)
            pegging.append(_try_every_card(piece, choices, lookups))
            sights = choices.sights
            reading.append((sights, piece["hands"][choices.plays, sights["next_place"]]))
            is_first = sights["played"].sum(axis=1) == 0
            at = begin + choices.plays[is_first], sights["place"][is_first]
            best = _best_estimates(choices)
            best[:, CORRECTION] += choices.now
            first[at] = best[is_first]
            make_choices(piece, choices)
    return Lesson(
        _keeps(deals, first),
        Hidden(*map(np.concatenate, zip(*reading, strict=True))),
        Examples(*map(np.concatenate, zip(*pegging, strict=True))),
    )


def _best_estimates(choices: Choices) -> Array:
    """Those of each decision's best card, with VALUE and CORRECTION as chances of winning."""
    best: Array = choices.estimates[best_rows(choices)].astype(float)
    best[:, [VALUE, CORRECTION]] *= choices.scales[:, None]
    return best


def _try_every_card(plays: Array, choices: Choices, lookups: Lookups) -> Examples:
    sizes = np.diff(choices.starts)
    decision = np.repeat(np.arange(len(sizes)), sizes)
    before = plays[choices.plays[decision]]
    tries, place = before.copy(), before["turn"]
    lay_each(tries, choices.ranks)
    targets = np.zeros((len(tries), OUTPUTS))
    # Where a try ends with cards still hidden, their hand is taken as it is then read.
    their_hands = _SCORE[tries["hand_points"][np.arange(len(tries)), 1 - place % 2]]
    while not tries["over"].all():
        later = next_choices(tries, lookups)
        is_own = later.sights["place"] == place[later.plays]
        targets[later.plays[is_own]] = _best_estimates(later)[is_own]
        their_hands[later.plays[is_own]] = later.their_hands[is_own]
        tries["over"][later.plays[is_own]] = True
        make_choices(tries, later)

    sides, pegged = lookups.variant.sides, tries["pegged"] - before["pegged"]
    mine = pegged[np.arange(len(place)), place % sides]
    theirs = pegged.sum(axis=1) - mine
    cribs = crib_spreads(lookups, choices.sights)[decision]
    at_first, at_last = _winning([before, tries], place, their_hands, cribs, lookups)
    gained = at_last - at_first
    targets[:, VALUE] += gained + POINT_VALUE * (mine - theirs / (sides - 1))
    targets[:, MY_PEGS] += mine
    targets[:, THEIR_PEGS] += theirs
    targets[:, CORRECTION] += at_first - choices.now[decision]
    targets[:, [VALUE, CORRECTION]] /= choices.scales[decision, None]
    held = before["hands"][np.arange(len(before)), choices.sights["next_place"][decision]] > 0
    targets[:, VALUE] -= _luck(choices.rows, held, choices.likely[decision]) / (sides - 1)

    is_choice = np.arange(4) < sizes[:, None]
    rows = np.zeros((len(sizes), 4, choices.rows.shape[1]), np.float32)
    padded = np.zeros((len(sizes), 4, OUTPUTS), np.float32)
    rows[is_choice], padded[is_choice] = choices.rows, targets
    return Examples(rows, is_choice, padded, _weights(choices.sights["needs"], choices.scales))


def _luck(rows: Array, held: Array, likely: Array) -> Array:
    """What a try owes to the next seat's holding its replies or not. Its mean is zero.

    Taking it out leaves two fifths less noise. The factors are from a regression.
    """
    risks, answers = rows[:, RISK : RISK + 13], rows[:, ANSWER : ANSWER + 13]
    surprise = held / np.maximum(likely, 1e-9) - 1
    room = MAX_COUNT - 1 - rows[:, COUNT : COUNT + MAX_COUNT].argmax(axis=1)
    is_go = ~(held & (room[:, None] >= WORTH)).any(axis=1)
    exchange = np.vecdot(surprise, 0.35 * answers * (risks > 0) - 0.75 * risks)
    luck: Array = exchange + 0.3 * (is_go - rows[:, GO])
    return luck


def _keeps(deals: Deals, first: Array) -> Examples:
    first[..., CORRECTION] -= deals.now
    first[..., [VALUE, CORRECTION]] /= deals.scale[..., None]
    # A seat whose first card was forced gave no estimate.
    known = ~np.isnan(first[..., VALUE])
    rows, targets = deals.inputs[known][:, None], first[known][:, None].astype(np.float32)
    needs = deals.needs[np.nonzero(known)[0]]
    is_choice = np.ones((len(rows), 1), bool)
    return Examples(rows, is_choice, targets, _weights(needs, deals.scale[known]))


def _winning(
    moments: list[Array], place: Array, theirs: Array, cribs: Array, lookups: Lookups
) -> list[Array]:
    """At each moment of the same plays, the chance that the place wins if nobody pegs any more."""
    if lookups.chances is None or moments[0]["need"][0, 0] == FOR_POINTS:
        return [np.full(len(place), 0.5)] * len(moments)
    every, leads = np.arange(len(place)), place[:, None] == 0
    my_hand = moments[0]["hand_points"][every, place]
    theirs = np.where(leads, sum_of(theirs, cribs), theirs)
    mine = np.where(leads, _SCORE[my_hand], sum_of(_SCORE[my_hand], cribs))
    chances = []
    for plays in moments:
        needs = (plays["need"] - plays["pegged"])[every[:, None], place[:, None] ^ [0, 1]]
        window = lookups.chances.window(place, needs)[:, :SCORES, :SCORES]
        by_show = np.vecdot(mine, (window @ theirs[:, :, None])[..., 0])
        chances.append(np.where(needs[:, 0] <= 0, 1, np.where(needs[:, 1] <= 0, 0, by_show)))
    return chances


def _weights(needs: Array, scales: Array) -> Array:
    """Less where a point matters little, and in an ending, whose wild swings drown the rest."""
    if needs[0, 0] == FOR_POINTS:
        return np.ones(len(scales), np.float32)
    most = np.where(needs.min(axis=1) <= ENDING, 0.6, 1)
    return np.minimum(scales / USUAL_SCALE, most).astype(np.float32)
