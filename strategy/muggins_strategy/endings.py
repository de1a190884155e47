"""The search of a two-handed play once the seat holds two cards and the other at most two.

Each card is tried against every holding that the other could have, through the rest of the play,
both hands and the crib. The seat's last card is forced, so it never chooses with hindsight.
"""

from typing import Any, NamedTuple

import numpy as np

from .groups import ROW_OF, SCORES, joined, keys_of
from .hands import NUMBER, is_flush, numbers, others_than, points_by_starter
from .lookups import Lookups, rank_points
from .network import Array, run
from .playouts import NO_CARD, Pegged, play_out
from .positions import Needs, PlayPosition
from .ranks import FOR_POINTS
from .reading import history_inputs
from .sight import RANK, SIGHT, Sight, sight_of
from .stakes import MOST_NEEDED, POINT_VALUE

# However unlike a good player a holding is, it keeps a share of this much chance.
_DOUBT = 0.02
# Four cards of one suit are kept about this many times as often as others of the same ranks.
_FLUSH_ODDS = 4
# The other may play the worse of two cards that are about this many points apart.
_CARELESSNESS = 0.15
# Points decide only between cards with the same chance of winning.
_TIE_BREAK = 1e-13
# A game that is still open after both hands is never taken for one that is decided.
_OPEN = 1e-4
# No side scores this many from its last two cards and its hand.
_TOTALS = 56
_CRIB_SHIFTS = np.arange(_TOTALS + SCORES)[:, None] - np.arange(_TOTALS)
_RANKS = np.arange(13)


class Ending(NamedTuple):
    """How one card fares against each holding."""

    # Rows of card numbers.
    holdings: Array
    chances: Array
    wins: Array
    # What the seat pegs in the rest of the play, less what the other does.
    lead: Array


class Estimate(NamedTuple):
    # In points; only differences mean anything.
    value: float
    mine: float
    theirs: float
    # None when the score is unknown.
    win_chance: float | None
    # None unless it was searched too.
    ending: Ending | None = None


def search(
    position: PlayPosition, sight: Sight, by_ranks: Array, scale: float, lookups: Lookups
) -> dict[int, Estimate]:
    """By rank. Both of the seat's cards must fit, and differ in rank.

    `by_ranks` is the chance of each group of ranks in the other's hand; `scale` is as in `Stakes`.
    """
    ranks = np.array([RANK[card] for card in position.hand])
    holdings, chances = _holdings(position, sight, by_ranks)
    show = _Show(sight, lookups)
    if sight.next_left == 2:
        # By the seat's card, the other's first and second, and any last card that it might fear.
        every = play_out(
            sight, ranks[:, None, None, None], _RANKS, _RANKS[:, None, None], _RANKS[:, None]
        )
        orders = _their_orders(position, sight, every, show, scale, lookups)
        card, (first, second) = np.arange(2)[:, None], holdings.T >> 2
        pegged = Pegged(*(each[card, first, second, ranks[1 - card]] for each in every))
        weights = 2 * chances * orders[card, first, second]
    else:
        held = _RANKS if sight.next_left else np.array([NO_CARD])
        pegged = play_out(sight, ranks[:, None], ranks[::-1, None], held, np.array(NO_CARD))
        if sight.next_left:
            pegged = Pegged(*(each[:, holdings[:, 0] >> 2] for each in pegged))
        weights = np.stack([chances, chances])

    mine, theirs = (np.vecdot(each, weights) for each in pegged)
    if sight.needs[0] == FOR_POINTS:
        found = [*map(Estimate, *np.array([mine - theirs, mine, theirs]).tolist(), [None] * 2)]
    else:
        wins = show.wins(pegged, sight.hand_points, _their_hands(position, holdings))
        win_chances = np.vecdot(wins, weights).clip(0, 1)
        values = (win_chances + _TIE_BREAK * (mine - theirs)) / scale
        leads = pegged.mine - pegged.theirs
        endings = [Ending(holdings, *each) for each in zip(weights, wins, leads, strict=True)]
        found = [*map(Estimate, *np.array([values, mine, theirs, win_chances]).tolist(), endings)]
    return dict(zip(ranks.tolist(), found, strict=True))


def _holdings(position: PlayPosition, sight: Sight, by_ranks: Array) -> tuple[Array, Array]:
    """Every way that the other's cards could be, in each order, and its chance."""
    if not sight.next_left:
        return np.zeros((1, 0), int), np.ones(1)
    unseen = others_than(numbers(position.seen))
    unseen = unseen[unseen >> 2 >= sight.next_lowest]
    holdings = unseen[:, None]
    if sight.next_left == 2:
        holdings = unseen[np.argwhere(holdings != unseen)]
    groups = ROW_OF[keys_of(np.sort(holdings >> 2))]
    chances = by_ranks[groups] / np.bincount(groups)[groups]
    if position.seating.suited:
        chances[is_flush(_whole_hands(position, holdings))] *= _FLUSH_ODDS
    return holdings, (1 - _DOUBT) * chances / chances.sum() + _DOUBT / len(chances)


def _whole_hands(position: PlayPosition, holdings: Array) -> Array:
    shown = numbers(position.played[1 - position.seating.place])
    return np.sort(np.hstack([holdings, shown[None].repeat(len(holdings), axis=0)]))


def _their_hands(position: PlayPosition, holdings: Array) -> Array:
    assert position.starter is not None
    hands, starter = _whole_hands(position, holdings), np.array([NUMBER[position.starter]])
    return points_by_starter(hands, starter, suited=position.seating.suited)[:, 0]


class _Show:
    """The seat's chance of winning, from what is pegged and what the hands will count."""

    def __init__(self, sight: Sight, lookups: Lookups) -> None:
        self._needs = sight.needs
        self._by_totals: Array = np.full((_TOTALS, _TOTALS), 0.5)
        if sight.needs[0] == FOR_POINTS or lookups.chances is None:
            return
        crib = np.zeros(2 * _TOTALS + SCORES)
        crib[:SCORES] = lookups.company.spreads[sight.place, sight.thrown_key, sight.starter]
        with_crib = crib[_CRIB_SHIFTS] / crib.sum()
        mine, theirs = (MOST_NEEDED - need for need in sight.needs)
        ahead = lookups.chances.by_score[sight.place, mine:, theirs:]
        if sight.place:
            self._by_totals = with_crib.T @ ahead[: len(with_crib), :_TOTALS]
        else:
            self._by_totals = ahead[:_TOTALS, : len(with_crib)] @ with_crib
        still_open = self._by_totals[: sight.needs[0], : sight.needs[1]]
        still_open.clip(_OPEN, 1 - _OPEN, out=still_open)

    def wins(self, pegged: Pegged, my_hand: Any, their_hand: Array) -> Array:
        wins: Array = self._by_totals[pegged.mine + my_hand, pegged.theirs + their_hand]
        wins[pegged.mine >= self._needs[0]] = 1
        wins[pegged.theirs >= self._needs[1]] = 0
        return wins


def _their_orders(
    position: PlayPosition, sight: Sight, every: Pegged, show: _Show, scale: float, lookups: Lookups
) -> Array:
    """By the seat's card and the other's two ranks, the chance that it plays them in that order.

    The other searches as the seat does, and has only its own reading of the seat's last card.
    """
    place = position.seating.place
    sights = np.array([sight_of(_after(position, index)) for index in range(2)], SIGHT)
    feared = lookups.holdings[1].chances(sights, run(lookups.reading, history_inputs(sights)))

    def hands(cards: tuple[str, ...], hidden: Array) -> Array:
        shown = np.array([[RANK[card] for card in cards]])
        points: Array = rank_points()[joined(shown, hidden)[0], sight.starter]
        return points

    mine = np.stack(
        [hands((*position.played[place], card), _RANKS[:, None]) for card in position.hand]
    )
    theirs = hands(position.played[1 - place], np.argwhere(np.ones((13, 13))))
    costs = show.wins(every, mine[:, None, None], theirs.reshape(13, 13, 1))
    costs += POINT_VALUE * (every.mine - every.theirs)
    cost = np.vecdot(costs, feared[:, None, None]) / scale
    regret = np.tanh((cost - cost.swapaxes(1, 2)) / (2 * _CARELESSNESS))
    orders: Array = (1 - (1 - _DOUBT) * regret) / 2
    return orders


def _after(position: PlayPosition, index: int) -> PlayPosition:
    """What anyone can see from the other's seat, once the seat has laid this card of its hand."""
    seating, card = position.seating, position.hand[index]
    needs = seating.needs and Needs(seating.needs.theirs, seating.needs.mine)
    other = seating._replace(place=1 - seating.place, needs=needs)
    played, pile = position.played_with(card), (*position.pile, card)
    return PlayPosition(other, (), (), position.starter, played, pile)
