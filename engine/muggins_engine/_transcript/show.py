"""The line of a deal's show, and which combinations a count that was written must have found."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from .._cards import SUITS, Card
from .._notation import ANY_TEN, TEN_RANKS, Written, is_whole
from .._scoring import HAND_KINDS, Combination, hand_combinations, total
from .._stand_ins import stand_ins as whole_cards
from .hands import as_either, cards_in
from .headers import Players
from .lines import Line, plain, shown
from .model import BEST_HAND

CRIB = -1
_ITEM = re.compile(r"(.+?)(?:'s \w+)?:? (muggins:? )?(\d{1,2})(?: leaving (.+?))? ?(\*?)")


class Turn(NamedTuple):
    """A count, or a muggins call on it."""

    seat: int
    points: int
    # What was still not found after it, each as a kind and cards. None if that is not written.
    left: list[tuple[str, list[Written]]] | None
    is_late: bool


def read_show(line: Line, players: Players, dealer: int) -> dict[int, list[Turn]]:
    """For each hand by its seat, and for the CRIB: its count, and then any calls."""
    counts: dict[int, list[Turn]] = {}
    turns: list[Turn] = []
    with line.reading():
        for item in filter(None, re.split(" ?[,;] ?", plain(line.rest).rstrip("."))):
            if not (found := _ITEM.fullmatch(item)):
                raise ValueError(f"{shown(item)} is no count; write Ann 8, Bob 4, crib 6")
            is_crib = found[1] in ("crib", "kitty", "box") or re.search("'s (crib|kitty|box)", item)
            seat = dealer if is_crib else players.seat_of(found[1])
            if not found[2]:
                if counts.setdefault(CRIB if is_crib else seat, turns := []) is not turns:
                    raise ValueError(f"{shown(item)} is a second count of the same cards")
            elif not turns or (seat - turns[0].seat) % players.sides == 0:
                raise ValueError("a muggins call comes after an opponent's count")
            left = list(map(_combination_in, found[4].split(" and "))) if found[4] else None
            turns.append(Turn(seat, int(found[3]), left, bool(found[5])))
    return counts


def _combination_in(text: str) -> tuple[str, list[Written]]:
    kind, _, cards = text.partition(" ")
    if kind not in HAND_KINDS:
        raise ValueError(f"what is left begins with one of {', '.join(HAND_KINDS)}")
    return kind, cards_in(cards)


def certain(
    combinations: Sequence[Combination], starter: Card, stand_ins: Mapping[Card, Written]
) -> list[Combination]:
    """Those that don't rest on a suit or a rank that was not written."""

    def is_certain(each: Combination) -> bool:
        if each.kind in ("flush", "nobs"):
            return stand_ins.keys().isdisjoint((*each.cards, *[starter] * (each.kind == "nobs")))
        return each.kind not in ("pair", "run") or ANY_TEN not in map(stand_ins.get, each.cards)

    return list(filter(is_certain, combinations))


def possible_counts(cards: Sequence[Written] | None) -> set[int]:
    """What five cards may be worth, given what was not written of them. None is for any cards."""
    if cards is None:
        return {*range(BEST_HAND + 1)} - {19, 25, 26, 27}
    if all(map(is_whole, cards)):
        return set()
    flushes = (0, 4, 5) if len({card[1:] for card in cards[:-1]} - {""}) < 2 else (0,)
    ranks, counts = [card[0] for card in cards if card != ANY_TEN], set[int]()
    nobs = (0, 1) if any(card[0] in ("J", ANY_TEN) for card in cards[:-1]) else (0,)
    for tens in combinations_with_replacement(TEN_RANKS, len(cards) - len(ranks)):
        if max(Counter(five := [*ranks, *tens]).values()) <= len(SUITS):
            *hand, starter = whole_cards(five)
            found = hand_combinations(tuple(hand), starter, len(five) + 1)
            points = total(each for each in found if each.kind not in ("flush", "nobs"))
            counts |= {points + one + other for one in nobs for other in flushes}
    return counts


def left_after(
    turn: Turn, there: Sequence[Combination], stand_ins: Mapping[Card, Written]
) -> list[Combination]:
    """As it is written, or else the least that leaves enough for the turn's points."""
    unfound = total(there) - turn.points
    if turn.left is None:
        ways: dict[int, list[Combination]] = {0: []}
        for each in reversed(there):
            ways = {points + each.points: [each, *x] for points, x in ways.items()} | ways
        return ways[min(points for points in ways if points >= unfound)]
    left: list[Combination] = []
    for kind, cards in turn.left:
        fitting = (x for x in there if x.kind == kind and _is_of(x, cards, stand_ins))
        if (found := next((each for each in fitting if each not in left), None)) is None:
            raise ValueError(f"there is no {' '.join((kind, *cards))} to leave")
        left.append(found)
    # Four cards of a five-card flush leave its fifth point.
    is_part = total(left) - unfound == 4
    part = (
        x._replace(points=1) if is_part and (x.kind, x.points) == ("flush", 5) else x for x in left
    )
    return list(part)


def _is_of(each: Combination, cards: list[Written], stand_ins: Mapping[Card, Written]) -> bool:
    own = sorted(stand_ins.get(card, card) for card in each.cards)
    is_alike = map(as_either, own, sorted(cards))
    return not cards or (len(own) == len(cards) and all(is_alike))


def without(there: Sequence[Combination], gone: Sequence[Combination]) -> list[Combination]:
    """A flush may be there only in part."""
    flush = total(each for each in gone if each.kind == "flush")
    rest = (x._replace(points=x.points - flush) if x.kind == "flush" else x for x in there)
    return [each for each in rest if each.points > 0 and (each.kind == "flush" or each not in gone)]
