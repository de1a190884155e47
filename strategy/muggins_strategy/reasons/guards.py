"""In an ending, which of the opponent's holdings one card does better against than the other."""

from collections import Counter

import numpy as np

from muggins_engine import DECK, card_name

from ..endings import Ending
from ..groups import keys_of
from ..network import Array
from ..phrases import any_of, by_ranks, listed

# A holding is worth naming if it moves the chance of winning by this much.
_TELLING = 0.1
_PAIRS_NAMED = 3


def guarded(better: Ending, worse: Ending) -> tuple[str, bool] | None:
    """The holdings in words, and whether the worse card is sure to lose to them."""
    if better.holdings.shape[1] == 2:
        return _of_two_cards(better, worse)
    if not better.holdings.size:
        return None
    lost = (worse.wins == 0) & (better.wins > 0)
    telling = lost if lost.any() else better.wins - worse.wins >= _TELLING
    if not telling.any():
        return None
    return _last_cards(better.holdings[:, 0], telling), bool(lost.any())


def _last_cards(possible: Array, telling: Array) -> str:
    """By rank, though a flush or nobs can set one card apart from the others of its rank."""
    cards = [DECK[number] for number in possible[telling].tolist()]
    harmless = Counter(DECK[number][0] for number in possible[~telling].tolist())
    ranks = [*(Counter(card[0] for card in cards) - harmless)]
    named = any_of(ranks)
    if any(harmless[rank] for rank in ranks):
        named[-1] += " (unless its suit adds to their hand)"
    by_suit: dict[str, list[str]] = {}
    for card in cards:
        if card[0] not in ranks:
            rank, suit = card_name(card).split(" of ")
            by_suit.setdefault(suit, []).append(rank)
    named += [f"the {listed(each, 'or')} of {suit}" for suit, each in by_suit.items()]
    return listed(named, "or")


def _of_two_cards(better: Ending, worse: Ending) -> tuple[str, bool] | None:
    _, firsts, pairs = np.unique(
        keys_of(np.sort(better.holdings >> 2)), return_index=True, return_inverse=True
    )
    gains = np.bincount(pairs, better.chances * better.wins - worse.chances * worse.wins)
    gains *= gains >= _TELLING * np.bincount(pairs, better.chances)
    likeliest = [pair for pair in np.argsort(-gains)[:_PAIRS_NAMED] if gains[pair] > 0]
    named = [by_ranks([DECK[each] for each in better.holdings[firsts[pair]]]) for pair in likeliest]
    return (f"their holding {listed(named, 'or')}", False) if named else None
