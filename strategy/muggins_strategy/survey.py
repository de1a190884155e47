"""All that the cards of a decision share: the next seat's likely cards, and the stakes.

It is for many decisions at once, so that the rebuild learns from the code that the expert plays by.
"""

from typing import NamedTuple

import numpy as np

from .features import CARD_WIDTH, POINTS_NOW, WINS_NOW, WORTH_NOW
from .groups import SCORES
from .lookups import Lookups
from .network import CORRECTION, MY_PEGS, OUTPUTS, VALUE, Array, one_hot, run, side_by_side
from .ranks import FOR_POINTS
from .reading import Reading, history_inputs, read
from .stakes import STAKES_WIDTH, Stakes, for_points

# A row for the pegging network is a card's numbers, and then its survey's.
PEGGING_WIDTH = CARD_WIDTH + 4 * 13 + 3 * 5 + 1 + STAKES_WIDTH
_SCORE, _SMALL = one_hot(SCORES), one_hot(5)
_FORESEEN = np.arange(OUTPUTS) != CORRECTION


class Survey(NamedTuple):
    reading: Reading
    stakes: Stakes
    inputs: Array


def survey(lookups: Lookups, sights: Array) -> Survey:
    """Either every one of `sights` is played for points, or none is."""
    place, needs = sights["place"], sights["needs"]
    chances = None if needs[0, 0] == FOR_POINTS else lookups.chances
    outputs = run(lookups.reading, history_inputs(sights)[:, None])[:, 0]
    reading = read(lookups.holdings, sights, outputs, with_hand=chances is not None)
    if chances:
        mine, crib = _SCORE[sights["hand_points"]], crib_spreads(lookups, sights)
        stakes = chances.stakes(place, needs, mine[:, None], reading.hand[:, None], crib[:, None])
    else:
        stakes = for_points(len(sights), 1)
    inputs = side_by_side(
        sights["played"],
        sights["next_played"],
        3 * reading.by_rank[:, :26],
        _SMALL[place],
        _SMALL[sights["next_left"]],
        _SMALL[sights["hand"].sum(axis=1)],
        sights["others_left"][:, None] / 4,
        stakes.inputs()[:, 0],
    )
    return Survey(reading, stakes, inputs)


def crib_spreads(lookups: Lookups, sights: Array) -> Array:
    spreads: Array = lookups.company.spreads[
        sights["place"], sights["thrown_key"], sights["starter"]
    ]
    return spreads


def finish_estimates(rows: Array, outputs: Array) -> Array:
    """The network leaves out what a card pegs at once, and a card that wins needs no estimate."""
    outputs *= 1 - rows[..., WINS_NOW, None] * _FORESEEN
    outputs[..., VALUE] += 2 * rows[..., WORTH_NOW]
    outputs[..., MY_PEGS] += 2 * rows[..., POINTS_NOW]
    return outputs
