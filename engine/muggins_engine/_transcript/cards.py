"""All of one deal's cards: what its lines say, what follows, and stand-ins for the rest."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from .._cards import DECK, Card
from .._notation import Written, is_whole
from .._stand_ins import stand_ins
from .hands import (
    KEPT,
    Hand,
    best_matches,
    cards_in,
    check_one_deck,
    most_exact_first,
    read_hand,
    unseen_hand,
)
from .headers import DEAL_LABELS, Players
from .lines import DealLines, Line, plain, shown
from .model import MAX_LINE, UNKNOWN
from .play import CARD, Search, Step, tokens_in

_OTHER_NAMES = {"cut": "starter", "kitty": "crib", "box": "crib"}
_CUT_AT = re.compile(r"(?:cut )?at (\d{1,9})")


class Cards(NamedTuple):
    # By seat.
    hands: list[tuple[Card, ...]]
    # By seat, in the order of their lines. A seat is left out if it's not known what it kept.
    discards: dict[int, tuple[Card, ...]]
    late: set[int]
    from_deck: tuple[Card, ...]
    starter: Card | None
    position: int
    steps: tuple[Step, ...]
    stand_ins: dict[Card, Written]
    # Cards of the crib that are given to a seat, or to the deck, only by a guess.
    guesses: set[Card]


def by_label(deal: DealLines, players: Players) -> tuple[dict[str, Line], dict[int, Line]]:
    """Its other lines, and each seat's."""
    others, hands = dict[str, Line](), dict[int, Line]()
    for line in deal.lines:
        with line.reading():
            if line.key == "play" and (begun := others.get("play")):
                others["play"] = begun._replace(rest=f"{begun.rest} {line.rest}")
                if len(others["play"].rest) > MAX_LINE:
                    raise ValueError("that is more than a deal's play can have")
                continue
            if line.key in DEAL_LABELS:
                first = others.setdefault(_OTHER_NAMES.get(line.key, line.key), line)
            else:
                first = hands.setdefault(_seat_of(line, players), line)
            if first is not line:
                raise ValueError(f"this deal has had {shown(line.label)} on line {first.number}")
    return others, hands


def _seat_of(line: Line, players: Players) -> int:
    try:
        return players.seat_of(line.label)
    except ValueError as error:
        raise ValueError(f"{error}; other lines are Starter, Play, Crib, Deck and Show") from None


def work_out(
    lines: dict[str, Line], seats: dict[int, Line], players: Players, dealer: int, search: Search
) -> Cards:
    shape = players.rules.deal_shape(len(players.names))
    hands, seen = [unseen_hand(shape)] * len(players.names), list[Written]()
    from_deck, starter, position = [UNKNOWN] * shape.to_crib, UNKNOWN, 0
    for seat, line in seats.items():
        with line.reading():
            hands[seat] = read_hand(line.rest, players.names[seat], shape)
            check_one_deck(seen := [*seen, *hands[seat].dealt])
    if found := lines.get("deck"):
        with found.reading():
            from_deck = _exactly(shape.to_crib, found.rest, "the deck gives the crib")
            check_one_deck(seen := [*seen, *from_deck])
    if found := lines.get("starter"):
        with found.reading():
            if cut_at := _CUT_AT.search(text := plain(found.rest)):
                text, position = text.replace(cut_at[0], ""), int(cut_at[1])
            (starter,) = _exactly(1, text, "the starter is")
            check_one_deck([*seen, starter])
    steps: tuple[Step, ...] = ()
    if found := lines.get("play"):
        with found.reading():
            lead = (dealer + 1) % len(hands)
            played = search.follow(tokens_in(found.rest), hands, lead, [*from_deck, starter])
            hands, steps = list(played.hands), played.steps
    hands = [_after_play(hand, _laid(steps, seat)) for seat, hand in enumerate(hands)]
    guessed: set[int] = set()
    if found := lines.get("crib"):
        with found.reading():
            crib = _exactly(KEPT, found.rest, "a crib has")
            # The deck is as one more hand, all of which is thrown.
            piles = [*hands, Hand(tuple(from_deck), tuple(range(shape.to_crib)))]
            other_way, unsaid = piles.copy(), [n for n, x in enumerate(hands) if x.thrown is None]
            _share_out(sorted(crib, reverse=True), other_way, steps, shape.discards)
            guessed = _share_out(sorted(crib), piles, steps, shape.discards)
            for seat in unsaid:
                if {*piles[seat].thrown_cards} != {*other_way[seat].thrown_cards}:
                    name = players.names[seat]
                    raise ValueError(f"which of these did {name} throw? Add throws to that hand")
            check_one_deck([*(card for pile in piles for card in pile.dealt), starter])
            hands, from_deck = piles[:-1], list(piles[-1].dealt)
    is_under_way = bool(lines.keys() - {"deck"})
    throwing = [
        x for x in {**seats, **dict(enumerate(hands))} if is_under_way or hands[x].has_thrown
    ]
    return _made_whole(hands, throwing, from_deck, starter, guessed)._replace(
        position=position, steps=steps
    )


def _exactly(count: int, text: str, what: str) -> list[Written]:
    if len(cards := cards_in(text)) != count:
        raise ValueError(f"{what} {count} card{'s' * (count != 1)} here, not {len(cards)}")
    return cards


def _laid(steps: Sequence[Step], seat: int) -> list[int]:
    return [step.card for step in steps if (step.kind, step.seat) == (CARD, seat)]


def _after_play(hand: Hand, laid: list[int]) -> Hand:
    if hand.thrown is None and len(laid) == KEPT:
        return hand._replace(thrown=tuple(x for x in range(len(hand.dealt)) if x not in laid))
    return hand


def _share_out(
    crib: list[Written], piles: list[Hand], steps: Sequence[Step], each: int
) -> set[int]:
    """Put the crib's cards in the piles that they came from. Gives those for which it's a guess."""
    free = [
        (number, index)
        for number, pile in enumerate(piles)
        for index in (pile.may_keep if pile.thrown is None else pile.thrown)
        if index not in _laid(steps, number)
    ]
    unseen = {number for number, index in free if piles[number].dealt[index] == UNKNOWN}
    taken: list[list[int]] = [[] for _ in piles]
    for card in (crib[at] for at in most_exact_first(crib)):
        free = [(n, i) for n, i in free if piles[n].thrown is not None or len(taken[n]) < each]
        among = [piles[number].dealt[index] for number, index in free]
        if not (matches := best_matches(card, among, range(len(free)))):
            raise ValueError(f"nobody can have thrown {card} to this crib")
        number, index = free.pop(matches[0][0])
        piles[number] = piles[number].with_card(index, matches[0][1])
        taken[number].append(index)
    for number, pile in enumerate(piles):
        if pile.thrown is None:
            piles[number] = pile._replace(thrown=tuple(taken[number]))
    return unseen if len(unseen) > 1 else set()


def _made_whole(
    hands: list[Hand], throwing: list[int], deck: list[Written], starter: Written, guessed: set[int]
) -> Cards:
    written = [*(card for hand in hands for card in hand.dealt), *deck, starter]
    known = stand_ins([card for card in written if card != UNKNOWN])
    spare, given = (card for card in reversed(DECK) if card not in known), iter(known)
    whole = [next(spare if card == UNKNOWN else given) for card in written]
    each = iter(whole)
    dealt = [tuple(islice(each, len(hand.dealt))) for hand in hands]
    from_deck = tuple(islice(each, len(deck)))
    discards = {
        seat: tuple(dealt[seat][index] for index in thrown)
        for seat in throwing
        if (thrown := hands[seat].thrown) is not None
    }
    return Cards(
        dealt,
        discards,
        {seat for seat, hand in enumerate(hands) if hand.is_late},
        from_deck,
        None if starter == UNKNOWN else whole[-1],
        position=0,
        steps=(),
        stand_ins={
            card: typed
            for card, typed in zip(
                whole[:-1] if starter == UNKNOWN else whole, written, strict=False
            )
            if not is_whole(typed)
        },
        guesses={card for seat in guessed for card in discards.get(seat, from_deck)},
    )
