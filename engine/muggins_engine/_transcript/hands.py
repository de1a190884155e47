"""Which cards each seat was dealt and threw, as far as they were written."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._notation import Written, check_written, read_card, split_cards
from .._rules import DealShape
from .._stand_ins import as_one
from .lines import plain
from .model import UNKNOWN

KEPT = 4
_TO_THE_CRIB = re.compile(r" (?:in|to|into) (?:\S{1,40} )?(?:crib|kitty|box)\b")
_VERB = re.compile(r"\b(throws?|threw|discards?|discarded|keeps?|kept)\b:?|(/)")


class Hand(NamedTuple):
    dealt: tuple[Written, ...]
    # Indexes into those. None if it is not known which they were.
    thrown: tuple[int, ...] | None
    # Whether the discard is written, and whether the clock made it.
    has_thrown: bool = False
    is_late: bool = False

    @property
    def may_keep(self) -> tuple[int, ...]:
        return tuple(each for each in range(len(self.dealt)) if each not in (self.thrown or ()))

    @property
    def thrown_cards(self) -> list[Written]:
        return [self.dealt[index] for index in self.thrown or ()]

    def with_card(self, index: int, card: Written) -> "Hand":
        return self._replace(dealt=(*self.dealt[:index], card, *self.dealt[index + 1 :]))


def cards_in(text: str) -> list[Written]:
    words = split_cards(re.sub(r"[()*]", " ", text).replace(UNKNOWN, f" {UNKNOWN} "))
    return [word if word == UNKNOWN else read_card(word) for word in words]


def as_either(one: Written, other: Written) -> Written | None:
    """The more exact of two writings, if they can be of the same card."""
    if UNKNOWN in (one, other):
        return other if one == UNKNOWN else one
    return as_one(one, other)


def check_one_deck(cards: Iterable[Written]) -> None:
    check_written(card for card in cards if card != UNKNOWN)


def unseen_hand(shape: DealShape) -> Hand:
    return Hand((UNKNOWN,) * shape.hand, tuple(range(KEPT, shape.hand)))


def read_hand(text: str, name: str, shape: DealShape) -> Hand:
    first, *parts = _VERB.split(_TO_THE_CRIB.sub("", plain(text)))
    said: dict[bool, list[Written]] = {}
    for verb, rest in zip(parts[::3], parts[2::3], strict=True):
        if said.setdefault(not (verb or "").startswith("k"), cards := cards_in(rest)) is not cards:
            raise ValueError(f"{name} throws only once")
    cards, thrown, kept = cards_in(first), said.get(True), said.get(False)
    if kept and len(cards) <= KEPT:
        if cards and thrown:
            raise ValueError(f"give all that {name} was dealt, or only what was thrown and kept")
        cards, thrown, kept = kept, thrown or cards or None, None
    if thrown is not None and len(thrown) != shape.discards:
        raise ValueError(f"{name} must throw {shape.discards}, not {len(thrown)}; ? is any card")
    if len(cards) <= KEPT:
        padding = [UNKNOWN] * (KEPT - len(cards))
        dealt = (*cards, *padding, *(thrown or [UNKNOWN] * shape.discards))
        return unseen_hand(shape)._replace(
            dealt=dealt, has_thrown=bool(thrown), is_late="*" in text
        )
    if len(cards) != shape.hand:
        five = "; for the five-card game add Rules: family" * (len(cards) < shape.hand)
        raise ValueError(f"{name} has {len(cards)} cards, but these rules deal {shape.hand}{five}")
    hand = Hand(tuple(cards), None)
    if thrown is not None:
        hand, places = _found_in(hand, thrown, name)
    elif kept is not None and len(kept) == KEPT:
        hand, places = _found_in(hand, kept, name)
        places = tuple(each for each in range(shape.hand) if each not in places)
    elif kept is not None:
        raise ValueError(f"{name} must keep {KEPT}, not {len(kept)}")
    else:
        return hand
    return Hand(hand.dealt, places, has_thrown=True, is_late="*" in text)


def _found_in(hand: Hand, cards: Sequence[Written], name: str) -> tuple[Hand, tuple[int, ...]]:
    places: dict[int, int] = {}
    for number in most_exact_first(cards):
        free = [each for each in range(len(hand.dealt)) if each not in places.values()]
        if not (matches := best_matches(cards[number], hand.dealt, free)):
            raise ValueError(f"{name} was not dealt {cards[number]}")
        places[number], card = matches[0]
        hand = hand.with_card(places[number], card)
    return hand, tuple(places[number] for number in range(len(cards)))


def most_exact_first(cards: Sequence[Written]) -> list[int]:
    return sorted(
        range(len(cards)), key=lambda at: (-len(cards[at]), cards[at] in "X?", cards[at] == UNKNOWN)
    )


def best_matches(
    card: Written, among: Sequence[Written], indexes: Iterable[int]
) -> list[tuple[int, Written]]:
    """Each different one that could be the card, and what it then is. The surest come first."""
    distinct = {among[index]: index for index in reversed([*indexes])}
    found = [(index, both) for each, index in distinct.items() if (both := as_either(card, each))]
    return sorted(found, key=lambda it: (among[it[0]] != card, among[it[0]] == UNKNOWN, it[0]))
