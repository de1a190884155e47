"""A described position is accepted exactly when a game can reach it."""

import random

import pytest

from muggins_engine import DECK, count_of, preset
from muggins_strategy import described
from muggins_strategy.positions import play_position
from tests.strategy.games import turns_to


@pytest.mark.parametrize("name", ["standard", "family"])
def test_every_position_of_a_real_game_is_understood(name):
    after_go = 0
    for _, seen, _ in turns_to("play", name, games=12):
        you, other = seen.you, 1 - seen.you.seat
        own, theirs = seen.seats[you.seat].played, seen.seats[other].played
        known = {
            "dealer": seen.dealer == you.seat,
            "starter": seen.starter,
            "discards": you.discards,
            "scores": (seen.sides[you.seat].score, seen.sides[other].score),
        }
        start = (seen.rules, you.hand, seen.pile)
        assert described.playing(*start, own, theirs, **known) == play_position(seen)
        assert described.playing(*start, own, theirs).pile == seen.pile
        if len(seen.pile) == len(own + theirs):
            assert described.playing(*start, **known) == play_position(seen)
            assert described.playing(*start).pile == seen.pile
            after_go += seen.seats[other].said_go
    assert after_go > 3


def positions_from(hands, pile=(), turn=0, played=((), ()), passes=0):
    """Each turn to play that these hands can lead to: the place, each one's cards, and the pile."""
    fitting = [card for card in hands[turn] if count_of([*pile, card]) <= 31]
    if fitting:
        yield turn, played, pile
    elif any(hands):
        yield from positions_from(hands, () if passes else pile, 1 - turn, played, 1 - passes)
    for card in fitting:
        left, laid = list(hands), list(played)
        left[turn], laid[turn] = [c for c in hands[turn] if c != card], (*played[turn], card)
        yield from positions_from(left, (*pile, card), 1 - turn, tuple(laid))


def test_no_position_is_accepted_that_a_game_cannot_reach():
    chance, outcomes = random.Random(5), []
    for _ in range(120):
        deck = chance.sample(DECK, 8)
        place, gone, their_number = chance.randrange(2), chance.randrange(4), chance.randrange(5)
        own, theirs = tuple(deck[:gone]), tuple(deck[4 : 4 + their_number])
        if abs(gone - their_number) > 2:
            continue
        # Hidden tens allow every go that any hidden cards would.
        tens = [card for card in DECK[36:] if card not in deck][: 4 - their_number]
        order = -1 if place else 1
        piles = {
            pile
            for turn, played, pile in positions_from([deck[:4], [*theirs, *tens]][::order])
            if (turn, played) == (place, (own, theirs)[::order])
        }
        alternating = [c for pair in zip(*(own, theirs)[::order], strict=False) for c in pair]
        for pile in {*piles, (), own[-1:], theirs[-1:], tuple(alternating), tuple(alternating[2:])}:
            try:
                described.playing(preset(), deck[gone:4], pile, own, theirs, bool(place))
                outcomes.append(True)
            except described.Impossible:
                outcomes.append(False)
            assert outcomes[-1] == (pile in piles), (deck[gone:4], pile, own, theirs, place)
    assert 10 < sum(outcomes) < len(outcomes) - 10


def ranks_of(cards):
    return [card[0] for card in cards]


@pytest.mark.parametrize("share_bare", [1, 0.5])
def test_a_real_position_is_understood_without_its_suits(share_bare):
    chance = random.Random(3)

    def written(cards):
        return [card[0] if chance.random() < share_bare else card for card in cards]

    for _, seen, _ in turns_to("play", "standard", games=4):
        real = play_position(seen)
        own, theirs = real.played[:: -1 if real.seating.place else 1]
        lists = [(written(own), written(theirs))]
        if len(real.pile) == len(own + theirs):
            lists += [(written(own), None), (None, written(theirs)), (None, None)]
        for given in lists:
            found = described.playing(
                seen.rules,
                ranks_of(real.hand),
                written(real.pile),
                *given,
                dealer=real.seating.owns_crib,
                starter=real.starter[0],
                discards=written(real.discards),
            )
            assert not found.seating.suited
            assert ranks_of(found.pile) == ranks_of(real.pile)
            assert [*map(ranks_of, found.played)] == [*map(ranks_of, real.played)]
            cards = [*found.hand, *sum(found.played, ()), *found.discards, found.starter]
            assert len(set(cards) & set(DECK)) == len(cards)


@pytest.mark.parametrize(
    ("hand", "tens"), [("5 5 X X 2 3", "KT"), ("K 5 X 2 3 4", "T"), ("8 9 K X 2 3", "Q")]
)
def test_an_x_is_a_ten_card_that_makes_no_pair_or_run(hand, tens):
    position = described.discarding(preset(), hand.split(), True, 2)
    pairs = zip(position.hand, hand.split(), strict=True)
    assert "".join(card[0] for card, typed in pairs if typed == "X") == tens


def test_an_x_on_the_pile_may_be_named_among_the_cards_played():
    position = described.playing(preset(), ["2", "3", "4", "5"], ["X"], [], ["QH"])
    assert position.pile == ("QH",)


def test_whole_cards_are_suited():
    assert described.discarding(preset(), DECK[:6], True, 2).seating.suited
    assert described.playing(preset(), DECK[:4], ()).seating.suited
