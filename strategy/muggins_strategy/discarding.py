"""The expert's discards: every way to keep four, weighed by hand, crib, pegging and the score."""

from math import perm
from typing import NamedTuple

import numpy as np

from .cribs import Company
from .forecasts import DISCARDING, upright
from .groups import POINTS, counts_of, keys_of, raise_by, spreads_of
from .hands import Splits, splits_of
from .keeps import weigh_keeps
from .lookups import lookups_for
from .network import CORRECTION, MY_PEGS, THEIR_PEGS, VALUE, Array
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


def rank_discards(position: DiscardPosition) -> list[DiscardChoice]:
    """Best first."""
    seating = position.seating
    splits, lookups = splits_of(position.hand, suited=seating.suited), lookups_for(seating.variant)
    needs = np.array([seating.needs]) if seating.needs and lookups.chances else None
    hands = spreads_of(splits.points) / len(splits.starters)
    cribs = _crib_spreads(seating, splits, lookups.company)
    kept, thrown = counts_of(splits.kept >> 2), counts_of(splits.thrown >> 2)
    keeps = weigh_keeps(
        lookups, seating.place, needs, kept[None], thrown[None], hands[None], cribs[None]
    )

    worth, scale, outputs = keeps.worth[0], keeps.stakes.scale[0], keeps.outputs[0]
    hand, crib = hands @ POINTS, cribs @ POINTS
    pegging = outputs[:, MY_PEGS] - outputs[:, THEIR_PEGS] / (seating.variant.sides - 1)
    if needs is None:
        pegging = outputs[:, VALUE]
    points, best = keeps.show[0] + pegging, worth.argmax()
    values = points.mean() + (worth - worth.mean()) / scale.mean()
    wins: list[float | None] = [None] * len(values)
    if seating.needs and lookups.chances:
        chances = worth - POINT_VALUE * points + scale[best] * outputs[best, CORRECTION]
        wins = [*upright(chances.tolist(), lookups.leans[DISCARDING, seating.place], seating.needs)]

    rows = np.array([values, hand, crib, pegging]).T.tolist()
    return [
        DiscardChoice(splits.discards(index), *rows[index], wins[index])  # type: ignore[call-arg]
        for index in np.argsort(-values, kind="stable").tolist()
    ]


def _crib_spreads(seating: Seating, splits: Splits, company: Company) -> Array:
    chances = company.chances(seating.place, np.bincount(splits.starters >> 2, minlength=13))
    points = company.points[keys_of(splits.thrown >> 2)].reshape(len(splits.thrown), -1)
    spreads = spreads_of(points, np.tile(chances.ravel(), len(points)))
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
