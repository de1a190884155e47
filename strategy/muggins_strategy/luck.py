"""Luck: the points that the cards gave a seat, against what was to be expected.

Every term is something that chance decided, less its mean at that moment, and no term depends on
a choice. So the sum averages zero for any player, however well or badly they choose.
"""

import json
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

from muggins_engine import Rules

from .deals import Deal
from .hands import NUMBER, best_hand, numbers, others_than, points_by_starter
from .lookups import DATA
from .positions import Cards
from .ranks import JACK
from .variants import Variant, variant_of

_PEGGED_A_DEAL = 2.5


class Norms(NamedTuple):
    """The mean of a dealt hand's and a crib's prospects, and the spread of one deal's luck."""

    hand: float
    crib: float
    spread: float


class Fortune(NamedTuple):
    """Points above or below what was to be expected."""

    deals: float = 0
    starters: float = 0
    crib: float = 0


class Luck(NamedTuple):
    rating: int
    points: Fortune


@cache
def norms_for(variant: Variant) -> Norms:
    return Norms(**json.loads((DATA / "luck.json").read_text())[variant.name])


def rate_luck(rules: Rules, players: int, deals: Sequence[Deal], needed: int) -> list[Luck]:
    """By seat: the share, out of 100, of games of `needed` points whose cards are worse."""
    variant = variant_of(rules, players)
    norms = norms_for(variant)
    by_deal = [fortunes_in(deal, variant, norms) for deal in deals]
    # The usual number of deals, not the actual: luck shortens a game, which would skew the rating.
    side_scores = (players * (norms.hand + _PEGGED_A_DEAL) + norms.crib) / variant.sides
    usual = NormalDist(0, norms.spread * max(needed / side_scores, 1) ** 0.5)
    totals = [
        Fortune(*map(sum, zip(*(fortunes[seat] for fortunes in by_deal), strict=True)))
        for seat in range(players)
    ]
    return [Luck(round(100 * usual.cdf(sum(total))), total) for total in totals]


def fortunes_in(deal: Deal, variant: Variant, norms: Norms) -> list[Fortune]:
    stock = others_than(numbers(card for cards in (*deal.hands, deal.from_deck) for card in cards))

    def prospect(cards: Cards, shortest_flush: int = 4) -> float:
        return float(points_by_starter(numbers(cards)[None], stock, shortest_flush).mean())

    def starters_gift(cards: Cards, shortest_flush: int = 4) -> float:
        assert deal.starter is not None
        starter = numbers([deal.starter])
        scored = points_by_starter(numbers(cards)[None], starter, shortest_flush)
        return float(scored[0, 0]) - prospect(cards, shortest_flush)

    # Hands and the crib are valued as if every seat had kept its best hand, so that no one's
    # choice counts as anyone's luck.
    best = [best_hand(hand) for hand in deal.hands]
    crib_flush = variant.rules.crib_flush
    crib_cards = deal.from_deck + tuple(card for thrown, _ in best for card in thrown)
    crib, heels = prospect(crib_cards, crib_flush) - norms.crib, 0.0
    if deal.starter:
        crib += starters_gift(crib_cards, crib_flush)
        heels = 2 * ((NUMBER[deal.starter] >> 2 == JACK) - float((stock >> 2 == JACK).mean()))

    fortunes = []
    for seat, (thrown, mean) in enumerate(best):
        kept = tuple(card for card in deal.hands[seat] if card not in thrown)
        starter = starters_gift(kept) if deal.starter else 0.0
        deals = seat == deal.dealer
        fortunes.append(Fortune(mean - norms.hand, starter + heels * deals, crib * deals))
    return fortunes
