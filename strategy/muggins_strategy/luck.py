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
from .hands import best_hand, numbers, others_than, points_by_starter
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


def rate_luck(rules: Rules, players: int, deals: Sequence[Deal], needed: int | None) -> list[Luck]:
    """By seat: the share, out of 100, of games of `needed` points whose cards are worse.

    With None, or for a seat whose hands are not all known, it is of as many deals as are known.
    """
    variant = variant_of(rules, players)
    norms = norms_for(variant)
    by_deal = [fortunes_in(deal, variant, norms) for deal in deals]
    # The usual number of deals, not the actual: luck shortens a game, which would skew the rating.
    side_scores = (players * (norms.hand + _PEGGED_A_DEAL) + norms.crib) / variant.sides
    rated = []
    for seat in range(players):
        known = sum(deal.is_known(deal.hands[seat]) for deal in deals)
        length = needed / side_scores if needed and known == len(deals) else known
        total = Fortune(*map(sum, zip(*(fortunes[seat] for fortunes in by_deal), strict=True)))
        usual = NormalDist(0, norms.spread * max(length, 1) ** 0.5)
        rated.append(Luck(round(100 * usual.cdf(sum(total))), total))
    return rated


def fortunes_in(deal: Deal, variant: Variant, norms: Norms) -> list[Fortune]:
    """What rests on a card that is not known counts as nothing."""
    dealt = [card for cards in (*deal.hands, deal.from_deck) for card in cards]
    stock = others_than(numbers(card for card in dealt if deal.is_known([card])))

    def prospect(cards: Cards, shortest_flush: int = 4, *, suited: bool = True) -> float:
        by_starter = points_by_starter(numbers(cards)[None], stock, shortest_flush, suited=suited)
        return float(by_starter.mean())

    def starters_gift(cards: Cards, shortest_flush: int = 4) -> float:
        if deal.starter is None:
            return 0.0
        starter, suited = numbers([deal.starter]), deal.is_suited((*cards, deal.starter))
        scored = points_by_starter(numbers(cards)[None], starter, shortest_flush, suited=suited)
        return float(scored[0, 0]) - prospect(cards, shortest_flush, suited=suited)

    # Hands and the crib are valued as if every seat had kept its best hand, so that no one's
    # choice counts as anyone's luck.
    best = [best_hand(hand) for hand in deal.hands]
    crib = heels = 0.0
    if deal.is_known(dealt):
        crib_flush = variant.rules.crib_flush
        crib_cards = deal.from_deck + tuple(card for thrown, _ in best for card in thrown)
        crib = prospect(crib_cards, crib_flush) - norms.crib + starters_gift(crib_cards, crib_flush)
    if deal.starter:
        is_jack = deal.stand_ins.get(deal.starter, deal.starter)[0] == "J"
        heels = 2 * (is_jack - float((stock >> 2 == JACK).mean()))

    fortunes = []
    for seat, (thrown, mean) in enumerate(best):
        kept = tuple(card for card in deal.hands[seat] if card not in thrown)
        deals = seat == deal.dealer
        fortune = Fortune(mean - norms.hand, starters_gift(kept) + heels * deals, crib * deals)
        fortunes.append(fortune if deal.is_known(deal.hands[seat]) else Fortune())
    return fortunes
