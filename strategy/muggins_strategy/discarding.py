"""The expert's discards: every way to keep four, weighed by hand, crib, pegging and the score."""

from math import perm
from typing import NamedTuple

import numpy as np

from .features import MARGIN
from .hands import Splits, splits_of
from .lookups import Company, keys_of, lookups_for
from .network import (
    I_PEG_OUT,
    PEG_TOTALS,
    THEY_PEG_OUT,
    Array,
    Outlook,
    outlook_from,
    outlook_inputs,
    run,
)
from .positions import Cards, DiscardPosition, Needs, Seating
from .ranks import JACK

_SCORES = 32
_POINTS = np.arange(_SCORES)
_FAR_FROM_THE_END = Needs(999, 999)
# Breaks ties towards points in a game that is as good as decided.
_TIE_BREAK = 0.0003
_CAN_PEG = 20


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
    seating, splits = position.seating, splits_of(position.hand)
    lookups, rivals = lookups_for(seating.variant), seating.variant.sides - 1
    needs = seating.needs if lookups.chances else None

    hands = _spreads(splits.points) / len(splits.starters)
    cribs = _crib_spreads(seating, splits, lookups.company)
    kept = (splits.kept[:, :, None] >> 2 == np.arange(13)).sum(axis=1)
    inputs = outlook_inputs(kept, seating.place, *(needs or _FAR_FROM_THE_END))
    outlook = outlook_from(run(lookups.outlook, inputs))

    hand, crib = hands @ _POINTS, cribs @ _POINTS
    pegging = _mean_pegging(outlook, rivals, needs)
    values = hand + pegging + (crib if seating.owns_crib else -crib / rivals)
    wins: list[float | None] = [None] * len(values)
    if needs and lookups.chances:
        lookup = lookups.chances.before_their_hand[seating.place]
        chances, per_point = _winning(lookup, needs, seating.owns_crib, hands, cribs, outlook)
        worths = (chances + _TIE_BREAK * values) / (per_point + _TIE_BREAK)
        values, wins = values.mean() + worths - worths.mean(), chances.clip(0, 1).tolist()

    rows = np.array([values, hand, crib, pegging]).T.tolist()
    return [
        DiscardChoice(splits.discards(index), *rows[index], wins[index])  # type: ignore[call-arg]
        for index in np.argsort(-values, kind="stable").tolist()
    ]


def _spreads(points: Array, weights: Array | None = None) -> Array:
    """For each row of scores, the total weight of each score."""
    rows = len(points)
    bins = points.reshape(rows, -1) + _SCORES * np.arange(rows)[:, None]
    tiled = None if weights is None else np.tile(weights.ravel(), rows)
    return np.bincount(bins.ravel(), tiled, rows * _SCORES).reshape(rows, _SCORES)


def _crib_spreads(seating: Seating, splits: Splits, company: Company) -> Array:
    chances = company.chances(seating.place, np.bincount(splits.starters >> 2, minlength=13))
    spreads = _spreads(company.points[keys_of(splits.thrown >> 2)], chances)

    # Nobs and flushes add a fraction of a point, which moves that share of each score up by one.
    unseen, joining = len(splits.starters), 4 - splits.thrown.shape[1]
    by_suit = np.bincount(splits.starters & 3, minlength=4)
    suits = splits.thrown & 3
    extra = ((splits.thrown >> 2 == JACK) * by_suit[suits]).sum(axis=1) / unseen
    extra += chances.sum(axis=1) @ company.counts[:, JACK] / 4
    flushes = [_flush_points(left, unseen, joining, seating.rules.crib_flush) for left in by_suit]
    extra += (suits[:, 0] == suits[:, -1]) * np.array(flushes)[suits[:, 0]]
    moved = spreads[:, :-1] * extra[:, None]
    spreads[:, :-1] -= moved
    spreads[:, 1:] += moved
    return spreads


def _flush_points(suited: int, unseen: int, joining: int, shortest: int) -> float:
    four = perm(suited, joining) / perm(unseen, joining)
    five = perm(suited, joining + 1) / perm(unseen, joining + 1)
    return 5 * five + (4 * (four - five) if shortest == 4 else 0)


def _mean_pegging(outlook: Outlook, rivals: int, needs: Needs | None) -> Array:
    totals, goes_on = _POINTS[:PEG_TOTALS], outlook.mine[:, :PEG_TOTALS]
    gain: Array = goes_on @ totals - goes_on.sum(axis=1) * (outlook.theirs @ totals) / rivals
    if needs:
        gain += outlook.mine[:, I_PEG_OUT] * min(needs.mine, PEG_TOTALS)
        gain -= outlook.mine[:, THEY_PEG_OUT] * min(needs.theirs, PEG_TOTALS)
    return gain


def _winning(
    lookup: Array, needs: Needs, owns_crib: bool, hands: Array, cribs: Array, outlook: Outlook
) -> tuple[Array, float]:
    """Each choice's chance of winning, and what one more point would add to it on average.

    Hand, crib and pegging are taken to be independent of each other.
    """
    # Where nobody can peg out, whatever the network says of it is noise.
    mine, theirs = outlook.mine.astype(float), outlook.theirs
    mine[:, I_PEG_OUT] *= needs.mine <= _CAN_PEG
    mine[:, THEY_PEG_OUT] *= needs.theirs <= _CAN_PEG
    mine /= mine.sum(axis=1, keepdims=True)
    pegs_out = mine[:, I_PEG_OUT]
    if owns_crib:
        mine = _sum_of(mine[:, :PEG_TOTALS], hands, cribs)
    else:
        mine, theirs = _sum_of(mine[:, :PEG_TOTALS], hands), _sum_of(theirs, cribs)

    my_need, their_need = MARGIN + needs.mine, MARGIN + needs.theirs
    window = lookup[my_need : my_need - mine.shape[1] - 1 : -1]
    window = window[:, their_need : their_need - theirs.shape[1] - 1 : -1].astype(float)
    chances = pegs_out + ((mine @ window[:-1, :-1]) * theirs).sum(axis=1)
    swing = mine.mean(axis=0) @ (window[1:, :-1] - window[:-1, 1:]) @ theirs.mean(axis=0) / 2
    # In a race to peg out the lookup shows no swing, though each point matters most there.
    racing = outlook.mine[:, I_PEG_OUT].mean() * (1 - chances.mean())
    racing += outlook.mine[:, THEY_PEG_OUT].mean() * chances.mean()
    return chances, max(float(swing + racing / 2), 0)


def _sum_of(*spreads: Array) -> Array:
    """The chances of the sum of some scores, row by row: a convolution."""
    padded = np.zeros((len(spreads), len(spreads[0]), _SCORES * len(spreads)))
    for index, spread in enumerate(spreads):
        padded[index, :, : spread.shape[1]] = spread
    return np.fft.irfft(np.fft.rfft(padded).prod(axis=0))
