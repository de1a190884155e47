"""The expert's discards: every way to keep four, weighed by hand, crib, pegging and the score."""

from collections.abc import Sequence
from itertools import repeat
from math import perm
from typing import NamedTuple

import numpy as np

from .cribs import Company
from .forecasts import DISCARDING, upright
from .groups import POINTS, counts_of, keys_of, raise_by, spreads_of
from .hands import Splits, splits_of
from .keeps import Keeps, weigh_keeps
from .lookups import lookups_for
from .network import CORRECTION, MY_PEGS, THEIR_PEGS, Array
from .positions import Cards, DiscardPosition, Seating
from .ranks import JACK
from .stakes import POINT_VALUE


class DiscardChoice(NamedTuple):
    """`value` is the points gained on the deal, adjusted for what they are worth at this score."""

    cards: Cards
    value: float
    hand: float
    crib: float
    # The seat's own, less the other side's.
    pegging: float
    win_chance: float | None


class _Weighed(NamedTuple):
    """Arrays by position and by split."""

    splits: list[Splits]
    hands: Array
    cribs: Array
    keeps: Keeps


def rank_discards(position: DiscardPosition) -> list[DiscardChoice]:
    """Best first."""
    seating = position.seating
    (splits,), hands, cribs, keeps = _weigh([position])
    worth, scale, outputs = keeps.worth[0], keeps.stakes.scale[0], keeps.outputs[0]
    pegging = outputs[:, MY_PEGS] - outputs[:, THEIR_PEGS] / (seating.variant.sides - 1)
    points, best = keeps.show[0] + pegging, worth.argmax()
    values = points.mean() + (worth - worth.mean()) / scale.mean()
    wins: list[float | None] = [None] * len(values)
    lookups = lookups_for(seating.variant)
    if _has_score(seating):
        assert seating.needs is not None
        chances = worth - POINT_VALUE * points + scale[best] * outputs[best, CORRECTION]
        wins = [*upright(chances.tolist(), lookups.leans[DISCARDING, seating.place], seating.needs)]
    else:
        # The value is then in plain points, so its parts should add up to it.
        pegging = values - keeps.show[0]

    rows = np.array([values, hands[0] @ POINTS, cribs[0] @ POINTS, pegging]).T.tolist()
    return [
        DiscardChoice(splits.discards(index), *rows[index], wins[index])  # type: ignore[call-arg]
        for index in np.argsort(-worth, kind="stable").tolist()
    ]


def best_discards(positions: Sequence[DiscardPosition]) -> list[Cards]:
    """For many at less cost. They share a variant and a place, and all or none have a score."""
    splits, _, _, keeps = _weigh(positions)
    return [*map(Splits.discards, splits, keeps.worth.argmax(axis=1).tolist())]


def _has_score(seating: Seating) -> bool:
    return seating.needs is not None and lookups_for(seating.variant).chances is not None


def _weigh(positions: Sequence[DiscardPosition]) -> _Weighed:
    seatings = [each.seating for each in positions]
    lookups = lookups_for(seatings[0].variant)
    splits = [splits_of(hand, suited=seating.suited) for seating, hand in positions]
    needs = np.array([each.needs for each in seatings]) if _has_score(seatings[0]) else None
    hands = np.array([spreads_of(each.points) / len(each.starters) for each in splits])
    cribs = np.array([*map(_crib_spreads, seatings, splits, repeat(lookups.company))])
    kept = counts_of(np.array([each.kept for each in splits]) >> 2)
    thrown = counts_of(np.array([each.thrown for each in splits]) >> 2)
    keeps = weigh_keeps(lookups, seatings[0].place, needs, kept, thrown, hands, cribs)
    return _Weighed(splits, hands, cribs, keeps)


def _crib_spreads(seating: Seating, splits: Splits, company: Company) -> Array:
    chances = company.chances(seating.place, np.bincount(splits.starters >> 2, minlength=13))
    spreads = company.spreads_with(keys_of(splits.thrown >> 2), chances)
    if not seating.suited:
        return spreads

    unseen, joining = len(splits.starters), 4 - splits.thrown.shape[1]
    by_suit = np.bincount(splits.starters & 3, minlength=4)
    suits = splits.thrown & 3
    extra = ((splits.thrown >> 2 == JACK) * by_suit[suits]).sum(axis=1) / unseen
    extra += chances.sum(axis=1) @ company.counts[:, JACK] / 4
    flushes = [_flush_points(left, unseen, joining, seating.rules.crib_flush) for left in by_suit]
    extra += (suits[:, 0] == suits[:, -1]) * np.array(flushes)[suits[:, 0]]
    raise_by(spreads, extra)
    return spreads


def _flush_points(suited: int, unseen: int, joining: int, shortest: int) -> float:
    four = perm(suited, joining) / perm(unseen, joining)
    five = perm(suited, joining + 1) / perm(unseen, joining + 1)
    return 5 * five + (4 * (four - five) if shortest == 4 else 0)
