"""Learning to peg by self-play, and learning what a hand will peg."""

from collections import deque
from functools import partial
from typing import NamedTuple

import numpy as np

from ..chances import MOST_NEEDED
from ..features import MARGIN, POINT_VALUE
from ..network import (
    ADVANTAGE,
    I_PEG_OUT,
    MY_OUTCOMES,
    MY_PEGS,
    PEG_TOTALS,
    THEIR_PEGS,
    THEY_PEG_OUT,
    Array,
    Layers,
    outlook_from,
    outlook_inputs,
)
from ..variants import Variant
from .deals import Deals
from .learning import Learner
from .plays import (
    FOR_POINTS,
    Knowledge,
    lay_each,
    make_choices,
    next_choices,
    play_out,
    start_plays,
)

_DECISIONS_A_STEP = 512
_TYPICAL_SCALE = 0.02
# The expected points are only shown in advice, so they get a small share of the network.
_POINTS_WEIGHT = 0.05


class Lesson(NamedTuple):
    """Decisions, padded to four choices each, with how every choice turned out."""

    rows: Array
    is_choice: Array
    targets: Array
    weights: Array


def draw_needs(variant: Variant, number: int, chance: np.random.Generator) -> Array:
    """Scores to practise at: many near the end, and some plays for points alone."""
    if variant.players > 2:
        return np.full((number, variant.sides), FOR_POINTS)
    first = chance.integers(1, MOST_NEEDED + 1, number)
    anywhere = np.stack([first, first + chance.normal(0, 14, number).round()], axis=1)
    near_end = 1 + 32 * chance.random((number, 2)) ** 1.5
    kind = chance.random((number, 1))
    needs = np.where(kind < 0.4, near_end, anywhere).clip(1, MOST_NEEDED).astype(int)
    return np.where(kind > 0.8, FOR_POINTS, needs)


def sparring(variant: Variant, deals: Deals, chance: np.random.Generator) -> Array:
    """Plays among seats of mixed styles, so that what is learnt doesn't rest on one opponent."""
    number = len(deals.starter)
    plays = start_plays(deals, variant.sides, draw_needs(variant, number, chance))
    plays["noise"] = chance.choice([0.03, 0.12, 0.6], (number, 4), p=[0.6, 0.32, 0.08])
    plays["by_habit"] = chance.random((number, 4)) < 0.4
    return plays


class PeggingSchool:
    """Policy iteration: at each decision every card is tried, and played out by the network.

    All tries share the same hidden cards, so the luck of the deal cancels between them.
    """

    def __init__(self, layers: Layers, chance: np.random.Generator) -> None:
        self.learner = Learner(layers)
        self._chance = chance
        self._recent: deque[Lesson] = deque(maxlen=40)

    def practise(self, plays: Array, knowledge: Knowledge, before_crib: Array, rate: float) -> None:
        fresh = self._lesson(plays, knowledge, before_crib)
        self._recent.append(fresh)
        for lesson in (fresh, self._recent[self._chance.integers(len(self._recent))]):
            order = self._chance.permutation(len(lesson.weights))
            for batch in np.array_split(order, max(len(order) // _DECISIONS_A_STEP, 1)):
                is_choice = lesson.is_choice[batch]
                error = partial(
                    _pegging_error, is_choice, lesson.targets[batch], lesson.weights[batch]
                )
                self.learner.step(lesson.rows[batch][is_choice], error, rate)

    def _lesson(self, plays: Array, knowledge: Knowledge, before_crib: Array) -> Lesson:
        layers, parts = self.learner.layers, []
        while not plays["over"].all():
            choices = next_choices(plays, knowledge)
            sizes = np.diff(choices.starts)
            before = plays[np.repeat(choices.plays, sizes)]
            tries, every = before.copy(), np.arange(len(before))
            tries["noise"][every, before["turn"]] = 0
            tries["by_habit"][every, before["turn"]] = False
            lay_each(tries, choices.ranks)
            play_out(tries, knowledge, layers)

            is_choice = np.arange(4) < sizes[:, None]
            rows = np.zeros((len(sizes), 4, choices.rows.shape[1]), np.float32)
            targets = np.zeros((len(sizes), 4, 3), np.float32)
            rows[is_choice] = choices.rows
            targets[is_choice] = _outcomes(
                before, tries, np.repeat(choices.scales, sizes), before_crib
            )
            # Where little is at stake, a win is many points' worth and would drown the rest.
            weights = np.where(choices.scales, np.minimum(choices.scales / _TYPICAL_SCALE, 1), 1)
            parts.append(Lesson(rows, is_choice, targets, weights))
            make_choices(plays, choices, layers)
        return Lesson(*map(np.concatenate, zip(*parts, strict=True)))


def _outcomes(before: Array, after: Array, scales: Array, before_crib: Array) -> Array:
    """What each try gained the seat that chose, in points or their worth in winning."""
    sides = int(before["sides"][0])
    side, pegged = before["turn"] % sides, after["pegged"] - before["pegged"]
    mine = pegged[np.arange(len(side)), side]
    theirs = pegged.sum(axis=1) - mine
    outcomes = np.zeros((len(side), 3))
    outcomes[:, MY_PEGS], outcomes[:, THEIR_PEGS] = mine, theirs
    outcomes[:, ADVANTAGE] = mine - theirs / (sides - 1)

    to_win = np.flatnonzero(scales)
    need = (after["need"] - after["pegged"])[to_win, :2]
    shown = MARGIN + need - after["hand_points"][to_win, :2]
    leader_wins = before_crib[shown[:, 0], shown[:, 1]]
    leader_wins = np.where(need[:, 0] <= 0, 1, np.where(need[:, 1] <= 0, 0, leader_wins))
    wins = np.where(side[to_win] == 0, leader_wins, 1 - leader_wins)
    outcomes[to_win, ADVANTAGE] = (wins + POINT_VALUE * (mine - theirs)[to_win]) / scales[to_win]
    return outcomes


def _pegging_error(is_choice: Array, targets: Array, weights: Array, outputs: Array) -> Array:
    error = np.zeros_like(targets)
    error[is_choice] = outputs - targets[is_choice]
    # An error that all of a decision's choices share changes no choice.
    shared = error.sum(axis=1, keepdims=True) / is_choice.sum(axis=1)[:, None, None]
    error[:, :, ADVANTAGE] = (error - shared)[:, :, ADVANTAGE] * weights[:, None]
    error[:, :, [MY_PEGS, THEIR_PEGS]] *= _POINTS_WEIGHT
    chosen: Array = error[is_choice]
    return chosen


def learn_outlook(learner: Learner, deals: Deals, plays: Array, rate: float) -> None:
    """One pass over finished plays, as each seat that pegged by the network saw them."""
    players, sides = deals.kept.shape[1], int(plays["sides"][0])
    which, place = np.nonzero(((plays["by_habit"] == 0) & (plays["noise"] < 0.5))[:, :players])
    side, need, pegged = place % sides, plays["need"], plays["pegged"]
    mine = pegged[which, side]
    theirs = pegged.sum(axis=1)[which] - mine
    is_out = (pegged >= need)[:, :sides]
    goes_on = is_out.sum(axis=1)[which] == 0
    ending = np.where(is_out[which, side], I_PEG_OUT, THEY_PEG_OUT)
    mine = np.where(goes_on, np.minimum(mine, PEG_TOTALS - 1), ending)
    theirs = np.minimum(theirs, PEG_TOTALS - 1)
    their_need = need[which, (side + 1) % sides]
    inputs = outlook_inputs(deals.kept[which, place], place, need[which, side], their_need)

    def error_of(batch: Array, outputs: Array) -> Array:
        error = np.hstack(outlook_from(outputs))
        error[np.arange(len(batch)), mine[batch]] -= 1
        error[np.arange(len(batch)), MY_OUTCOMES + theirs[batch]] -= 1
        error[~goes_on[batch], MY_OUTCOMES:] = 0
        return error

    for batch in np.array_split(np.arange(len(which)), max(len(which) // 512, 1)):
        learner.step(inputs[batch], partial(error_of, batch), rate)
