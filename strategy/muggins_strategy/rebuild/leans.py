"""Measuring how far the forecasts lean at each late score, from deals that start there."""

import numpy as np

from ..forecasts import DISCARDING, LATE, LEANS_SHAPE, PEGGING
from ..lookups import Lookups
from ..network import CORRECTION, MY_PEGS, THEIR_PEGS, VALUE, Array, run
from ..stakes import MOST_NEEDED, POINT_VALUE
from .deals import CAREFUL, Deals, deal
from .plays import best_rows, make_choices, next_choices, start_plays

_EACH_SCORE = 1 + np.argwhere(np.ones((LATE, LATE)))
# From 110 all, leans are largest, and a small sample would add as much error as it took off.
_LATE_NEEDS = _EACH_SCORE.repeat(np.where(_EACH_SCORE.max(axis=1) <= 11, 6, 1), axis=0)
# As if so much more doubt had been seen with no error, which keeps a rare score's lean small.
_CAUTION = 10


def measure_leans(
    lookups: Lookups, points: Array, deals: int, chance: np.random.Generator
) -> Array:
    errors, doubts = np.zeros((2, *LEANS_SHAPE))
    for _ in range(deals // len(_LATE_NEEDS) + 1):
        dealt = deal(lookups, points, _LATE_NEEDS, CAREFUL, chance)
        plays, every = start_plays(dealt), np.arange(len(_LATE_NEEDS))
        kept = _forecasts(dealt.now, dealt.scale, run(lookups.keeping, dealt.inputs))
        # Each has a stage, and by forecast its deal, place, needs and value.
        made = [
            (
                DISCARDING,
                every,
                0 * every + place,
                _LATE_NEEDS[:, [place, 1 - place]],
                kept[:, place],
            )
            for place in range(2)
        ]
        while not plays["over"].all():
            choices = next_choices(plays, lookups)
            best = _forecasts(choices.now, choices.scales, choices.estimates[best_rows(choices)])
            # With two cards left the expert searches instead.
            early = choices.sights["hand"].sum(axis=1) > 2
            sights = choices.sights[early]
            made.append(
                (PEGGING, choices.plays[early], sights["place"], sights["needs"], best[early])
            )
            make_choices(plays, choices)
        leader_wins = _leader_wins(dealt, plays, lookups)
        for stage, which, place, needs, forecast in made:
            at = np.full(len(which), stage), place, needs[:, 0], needs[:, 1]
            np.add.at(errors, at, forecast - abs(place - leader_wins[which]))
            np.add.at(doubts, at, forecast * (1 - forecast))
    # Within 1, a better choice keeps its better chance.
    leans: Array = (errors / (doubts + _CAUTION)).clip(-1, 1).astype(np.float32)
    return leans


def _forecasts(now: Array, scale: Array, outputs: Array) -> Array:
    pegs = outputs[..., MY_PEGS] - outputs[..., THEIR_PEGS]
    chances: Array = now + scale * (outputs[..., VALUE] + outputs[..., CORRECTION])
    chances -= POINT_VALUE * pegs
    return chances.clip(0, 1)


def _leader_wins(dealt: Deals, plays: Array, lookups: Lookups) -> Array:
    assert lookups.chances is not None
    pegged = plays["pegged"][:, :2]
    totals = pegged + dealt.hand_points + np.outer(dealt.crib_points, [0, 1])
    leader, dealer = (MOST_NEEDED - dealt.needs + totals).T
    has_dealer_pegged_out = pegged[:, 1] >= dealt.needs[:, 1]
    return np.where(has_dealer_pegged_out, 0, lookups.chances.by_score[0, leader, dealer])
