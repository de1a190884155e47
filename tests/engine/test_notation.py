"""Cards as people write them, and what they score."""

import random
from statistics import fmean

import pytest

from muggins_engine import DECK, preset, say_hand, score_hand, score_play, total
from muggins_engine._notation import read_cards, read_hand
from muggins_engine._written_scores import score_written_hand, score_written_pile, with_starter


def scored(text, *, crib=False):
    return score_written_hand(*with_starter(read_hand(text)), crib=crib, rules=preset())


def without_suits(found):
    return [each for each in found if each.kind not in ("flush", "nobs")]


@pytest.mark.parametrize(
    ("text", "cards", "starter"),
    [
        ("5-5-J-Q", "5 5 J Q", None),
        ("55jq", "5 5 J Q", None),
        ("A23456", "A 2 3 4 5 6", None),
        ("10-10-5-x", "T T 5 X", None),
        ("10105×", "T T 5 X", None),
        ("5–5 — J−Q", "5 5 J Q", None),
        ("\ufeff“5,\u00a05, J, Q.”\r\n", "5 5 J Q", None),
        ("5H-5D-JS-QC", "5H 5D JS QC", None),
        ("5h5 j♠10", "5H 5 JS T", None),
        ("5H 5D JS QC (5S)", "5H 5D JS QC", "5S"),
        ("( 10 ) 55JQ", "5 5 J Q", "T"),
        ("５－５ｈ－Ｊ－１０（Ｋ）", "5 5H J T", "K"),
        ("('5H', '5D')", "5H 5D", None),
    ],
)
def test_a_hand_is_read(text, cards, starter):
    assert read_hand(text) == (tuple(cards.split()), starter)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("10-T-10h-10 (10)", "5 cards of rank 10 in all, and a deck has four"),
        ("KKKK" + "x" * 13, "17 ten-cards"),
        ("5h 5 (5♥)", "5H is there twice"),
        ("1-2-3-4", "'1' is not a card"),
        ("20", "'0' is not a card"),
        ("5-5-xh", "'xh' is not a card"),
        ("5 5 J (Q K)", "only the starter goes in brackets"),
        ("5 5 J (Q) (K)", "only the starter goes in brackets"),
        ("5 5 J Q (K", r"'\(K' is not a card"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        read_hand(text)


def test_hands_score_as_in_a_game_and_their_ranks_score_all_but_flushes_and_nobs():
    chance = random.Random(1)
    for deck in [DECK, DECK[::4] + DECK[41:43], DECK[16:20] + DECK[36:]] * 100:
        *hand, starter = five = chance.sample(deck, 5)
        crib = chance.random() < 0.5
        truth = score_hand(hand, starter, crib=crib)
        assert scored(" ".join(five), crib=crib)[:2] == (truth, say_hand(truth))
        bare = scored("".join(card[0] for card in five))
        assert (total(bare.combinations), bare.say) == (
            total(without_suits(truth)),
            say_hand(without_suits(truth)),
        )


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("10-10-5-x", 8),
        ("5-x-x-x (x)", 8),
        ("7-8-9-x (x)", 5),
        ("J-Q-x-2", 0),
        ("5-5-5-JS (5S)", 29),
        ("5-5-5-JS (5)", 28),
        ("2H 4H 8H QH", 4),
        ("2H 4H 8H QH (K)", 4),
        ("2H 4H 8H Q (KH)", 0),
    ],
)
def test_only_what_is_certain_is_counted(text, points):
    assert total(scored(text).combinations) == points


@pytest.mark.parametrize("crib", [False, True])
def test_the_mean_is_over_the_other_48_cards(crib):
    hand = ["5H", "6H", "JH", "QH"]
    scores = [score_hand(hand, card, crib=crib) for card in DECK if card not in hand]
    assert scored(" ".join(hand), crib=crib).mean == round(fmean(map(total, scores)), 2)
    assert scored("56JQ").mean == round(fmean(total(without_suits(x)) for x in scores), 2)


def test_an_x_is_one_ten_card_fewer_to_cut():
    # Ten points are held. The two fives add ten each, and the fourteen ten-cards four.
    assert scored("5-5-x-x").mean == round(10 + (2 * 10 + 14 * 4) / 48, 2)


@pytest.mark.parametrize(
    ("pile", "groups"),
    [
        ("4 6 5", {"fifteen": "4 6 5", "run": "4 6 5"}),
        ("x x", {}),
        ("5 x", {"fifteen": "5 X"}),
        ("9 x J", {}),
        ("x 7 7h 7", {"thirty_one": "X 7 7H 7", "pair": "7 7H 7"}),
        ("2 3 x 4", {}),
    ],
)
def test_a_pile_is_scored_without_suits(pile, groups):
    found = score_written_pile(read_cards(pile)).combinations
    assert {each.kind: " ".join(each.cards) for each in found} == groups


def test_a_pile_of_whole_cards_scores_as_in_a_game():
    chance = random.Random(2)
    for size in [3, 4, 5, 6] * 50:
        pile = chance.sample(DECK[:20], size)
        assert score_written_pile(pile).combinations == score_play(pile)


@pytest.mark.parametrize(("pile", "points"), [("X", 0), ("XX", 0), ("5X", 2), ("XXAX", 2)])
def test_a_pile_may_end_in_any_ten(pile, points):
    found = score_written_pile(tuple(pile)).combinations
    assert [(each.points, each.cards) for each in found] == [(2, tuple(pile))] * (points // 2)
