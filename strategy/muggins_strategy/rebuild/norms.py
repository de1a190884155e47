"""Measuring what an ordinary deal is worth, for luck to be judged against."""

import random
from statistics import fmean, pvariance

from muggins_engine import DECK

from ..deals import Deal
from ..luck import Norms, fortunes_in
from ..variants import Variant


def measure_norms(variant: Variant, number: int, seed: int) -> Norms:
    chance = random.Random(seed)
    players, (size, to_crib, _) = variant.players, variant.shape
    prospects = []
    by_seat: list[list[float]] = []
    for _ in range(number):
        *cards, starter = chance.sample(DECK, players * size + to_crib + 1)
        hands = tuple(tuple(cards[seat * size : (seat + 1) * size]) for seat in range(players))
        deal = Deal(1, 0, hands, tuple(cards[players * size :]))
        prospects.append(fortunes_in(deal, variant, Norms(0, 0, 1)))
        if len(by_seat) < number // 10:
            deal.starter = starter
            by_seat.append([sum(each) for each in fortunes_in(deal, variant, Norms(0, 0, 1))])
    return Norms(
        hand=round(fmean(each.deals for fortunes in prospects for each in fortunes), 3),
        crib=round(fmean(fortunes[0].crib for fortunes in prospects), 3),
        spread=round(fmean(map(pvariance, zip(*by_seat, strict=True))) ** 0.5, 3),
    )
