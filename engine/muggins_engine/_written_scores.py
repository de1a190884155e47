"""Scores of cards that may lack suits or a starter, as the API and `muggins score` give them.

Only what the writing makes certain is counted. So an x adds ten, and is in no pair and no run.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

from ._cards import DECK, RANKS, SUITS
from ._notation import ANY_TEN, TEN_RANKS, Hand, Written, check_written, is_whole, worth_of
from ._rules import Rules
from ._scoring import (
    Combination,
    check_pile_count,
    play_combinations,
    rank_combinations,
    shortest_flush,
    total,
)
from ._wording import say_hand, say_play

_NO_SUITS = "Flushes and nobs are left out where suits are not given."
_ANY_TEN = "An x counts ten, and makes no pair or run."
# Beyond the king and apart from each other, so that they count ten and match nothing.
_LONE_RANKS = (15, 17, 19, 21, 23)


class Score(NamedTuple):
    combinations: tuple[Combination, ...]
    say: str
    suited: bool
    note: str | None
    pile_count: int | None = None
    mean: float | None = None

    def as_json(self) -> dict[str, Any]:
        groups = [
            {"kind": kind, **cards_json(cards, suited=self.suited), "points": points}
            for kind, cards, points in self.combinations
        ]
        extras = {"count": self.pile_count, "mean": self.mean, "note": self.note}
        answer = {"points": total(self.combinations), "combinations": groups, "say": self.say}
        return answer | {name: value for name, value in extras.items() if value is not None}


def cards_json(cards: Sequence[Written], *, suited: bool) -> dict[str, Sequence[str]]:
    """The API promises that `cards` holds whole cards, and a suit is never made up for it."""
    return {"cards": cards} if suited else {"cards": (), "written": cards}


def with_starter(hand: Hand) -> Hand:
    """Four cards to score. A fifth is the starter, unless one was in brackets."""
    cards, starter = hand
    if len(cards) == 5 and not starter:
        return Hand(cards[:4], cards[4])
    if len(cards) != 4:
        given = f"{len(cards)}{' and a starter' if starter else ''}"
        raise ValueError(f"give four cards, and then the starter if there is one, not {given}")
    return hand


def score_written_hand(
    cards: Sequence[Written], starter: Written | None, *, crib: bool, rules: Rules
) -> Score:
    """Four cards. Without a starter: what they hold, and their mean over all starters."""
    known = (*cards, starter) if starter else tuple(cards)
    check_written(known)
    least_flush, suited = shortest_flush(rules, crib=crib), all(map(is_whole, known))
    found = _hand_combinations(cards, starter or "", least_flush)
    notes = [_NO_SUITS] * (not suited) + [_ANY_TEN] * (ANY_TEN in known)
    mean = None if starter else round(_mean(cards, least_flush), 2)
    return Score(found, _say(found, known), suited, " ".join(notes) or None, mean=mean)


def score_written_pile(pile: Sequence[Written]) -> Score:
    """What the last card scores."""
    check_written(pile)
    count = sum(map(worth_of, pile))
    check_pile_count(count)
    since = max((at + 1 for at, card in enumerate(pile) if card == ANY_TEN), default=0)
    # Suits play no part, so any will do. A combination is always the end of the pile.
    found = tuple(
        each._replace(cards=tuple(pile[-len(each.cards) if each.kind in ("pair", "run") else 0 :]))
        for each in play_combinations(tuple(card[0] + "C" for card in pile[since:]), count)
    )
    note = _ANY_TEN if since else None
    return Score(found, say_play(found, count), all(map(is_whole, pile)), note, pile_count=count)


def _hand_combinations(
    cards: Sequence[Written], starter: Written, least_flush: int
) -> tuple[Combination, ...]:
    """`starter` is empty if there is none."""
    five = tuple(sorted((*cards, starter), key=lambda card: (_rank_number(card) or 14, card)))
    ranks = tuple(_rank_number(card) or lone for card, lone in zip(five, _LONE_RANKS, strict=True))
    found = [
        Combination(kind, pick(five), points)
        for kind, pick, points in rank_combinations(ranks)
        if all(pick(five))
    ]
    suit = cards[0][1:]
    if suit and all(card[1:] == suit for card in cards):
        flush = tuple(card for card in five if card[1:] == suit)
        if len(flush) >= least_flush:
            found.append(Combination("flush", flush, len(flush)))
    if is_whole(starter) and (nobs := "J" + starter[1]) in cards:
        found.append(Combination("nobs", (nobs,), 1))
    return tuple(found)


def _say(found: Sequence[Combination], cards: Sequence[Written]) -> str:
    """`say_hand` knows three of a kind by its three different cards, so pairs are given suits."""
    ranks = [card[0] for card in cards]
    pairs = [
        Combination("pair", (rank + one, rank + other), 2)
        for rank in RANKS
        for one, other in combinations(SUITS[: ranks.count(rank)], 2)
    ]
    return say_hand([*(each for each in found if each.kind != "pair"), *pairs])


def _rank_number(card: Written) -> int:
    """0 for an x, and for no card."""
    return RANKS.find(card[:1] or ANY_TEN) + 1


def _mean(cards: Sequence[Written], least_flush: int) -> float:
    # A card without a suit takes an equal share from each of the cards that it could be.
    chances = {card: 1.0 for card in DECK if card not in cards}
    for bare in sorted(card for card in cards if not is_whole(card)):
        fitting = [card for card in chances if card[0] in (TEN_RANKS if bare == ANY_TEN else bare)]
        left = sum(chances[card] for card in fitting)
        chances |= {card: chances[card] * (left - 1) / left for card in fitting}
    points = sum(
        chance * total(_hand_combinations(cards, starter, least_flush))
        for starter, chance in chances.items()
    )
    return points / (len(DECK) - len(cards))
