import random
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from muggins_engine import DECK, Combination, count_of, preset, score_hand, score_play, total
from tests.engine.table import cards

RANKS = "A23456789TJQK"

# How many of the 12,994,800 hands with a starter score 0, 1, … 29.
# fmt: off
HAND_SCORES = [
    1009008, 99792, 2813796, 505008, 2855676, 697508, 1800268, 751324, 1137236, 361224,
    388740, 51680, 317340, 19656, 90100, 9168, 58248, 11196, 2708, 0,
    8068, 2496, 444, 356, 3680, 0, 0, 0, 76, 4,
]
CRIB_SCORES = [
    1022208, 99792, 2839800, 508908, 2868960, 703496, 1787176, 755320, 1118336, 358368,
    378240, 43880, 310956, 16548, 88132, 9072, 57288, 11196, 2264, 0,
    7828, 2472, 444, 356, 3680, 0, 0, 0, 76, 4,
]
# fmt: on


@pytest.mark.parametrize(
    ("hand", "starter", "crib", "name", "points"),
    [
        pytest.param("5H 5D 5C JS", "5S", False, "classic", 29, id="the maximum"),
        pytest.param("9H 9D 8C 7S", "KD", False, "classic", 10, id="double run"),
        pytest.param("9H 9D 8C 7S", "6D", False, "classic", 16, id="double run of four"),
        pytest.param("9H 9D 9C 8S", "7D", False, "classic", 17, id="triple run"),
        pytest.param("9H 9D 8C 8S", "7D", False, "classic", 20, id="quadruple run"),
        pytest.param("2H 4C 6D 8S", "JH", False, "classic", 0, id="jack turned up"),
        pytest.param("2H 4H 6H 8S", "QH", False, "classic", 0, id="three hearts and the starter"),
        pytest.param("AS 2H 6D TC", "KS", False, "classic", 0, id="two in sequence"),
        pytest.param("2H 4H 6H 8H", "QS", False, "classic", 4, id="four hearts held"),
        pytest.param("2H 4H 6H 8H", "QS", True, "classic", 0, id="four hearts in a crib"),
        pytest.param("2H 4H 6H 8H", "QS", True, "family", 4, id="four hearts in a kitty"),
        pytest.param("2H 4H 6H 8H", "QS", True, "family_six", 0, id="the same with six cards"),
        pytest.param("2H 4H 6H 8H", "QH", True, "classic", 5, id="five hearts in a crib"),
    ],
)
def test_known_hands_score_their_points(hand, starter, crib, name, points):
    assert total(score_hand(cards(hand), starter, crib=crib, rules=preset(name))) == points


def test_combinations_name_their_cards_in_the_order_they_are_counted():
    assert score_hand(cards("JH 5H QH KH"), "5S")[-3:] == (
        Combination("pair", cards("5H 5S"), 2),
        Combination("run", cards("JH QH KH"), 3),
        Combination("flush", cards("5H JH QH KH"), 4),
    )
    assert score_hand(cards("JH 5C 2D 7S"), "9H") == (
        Combination("fifteen", cards("5C JH"), 2),
        Combination("nobs", ("JH",), 1),
    )


@cache
def suit_classes(pattern, jacks):
    """One way to give suits for each class that scores alike, and how many ways are in it.

    `pattern` says which of the five cards share a rank, and `jacks` which are jacks.
    """
    ways, example = Counter(), {}
    for suits in product("CDHS", repeat=5):
        five = list(zip(pattern, suits, strict=True))
        if len(set(five)) == 5 and five[:4] == sorted(five[:4]):
            nobs = any(jacks[place] and suits[place] == suits[4] for place in range(4))
            key = (len(set(suits[:4])) == 1, len(set(suits)) == 1, nobs)
            ways[key] += 1
            example.setdefault(key, suits)
    return [(example[key], ways[key]) for key in ways]


@cache
def every_class_of_hand():
    classes = []
    for held, turned in product(combinations_with_replacement(RANKS, 4), RANKS):
        ranks = (*held, turned)
        shape = tuple(map(ranks.index, ranks)), tuple(rank == "J" for rank in ranks)
        for suits, ways in suit_classes(*shape):
            *hand, starter = map(str.__add__, ranks, suits)
            classes.append((hand, starter, ways))
    return classes


@pytest.mark.parametrize(
    ("crib", "name", "expected"),
    [
        (False, "classic", HAND_SCORES),
        (True, "classic", CRIB_SCORES),
        (True, "family", HAND_SCORES),
    ],
    ids=["hand", "crib", "family kitty"],
)
def test_all_hands_together_have_the_known_distribution(crib, name, expected):
    rules, found = preset(name), [0] * 30
    for hand, starter, ways in every_class_of_hand():
        found[total(score_hand(hand, starter, crib=crib, rules=rules))] += ways
    assert found == expected


@pytest.mark.parametrize(
    ("pile", "expected"),
    [
        ("4H 6S 5C", {"fifteen": 2, "run": 3}),
        ("6H 5S 6C 5D", {}),
        ("KH QS", {}),
        ("KH 9S 6C AD 2H 3S", {"thirty_one": 2, "run": 3}),
        ("7H 7S", {"pair": 2}),
        ("5H 5S 5C", {"fifteen": 2, "pair": 6}),
        ("7H 7S 7C 7D", {"pair": 12}),
        ("3H 4S 4C 5D", {}),
        ("QH KS AC", {}),
        ("2H 3S 4C 2D", {"run": 3}),
        ("7H AS 6C 2D 5H 3S 4C", {"run": 7}),
        ("2H 4H 6H 8H", {}),
    ],
)
def test_known_piles_score_for_their_last_card(pile, expected):
    assert [(each.kind, each.points) for each in score_play(cards(pile))] == [*expected.items()]


def plain_pegging(pile):
    ranks = "".join(card[0] for card in pile)
    alike = len(ranks) - len(ranks.rstrip(ranks[-1]))
    tails = ["".join(sorted(ranks[start:], key=RANKS.index)) for start in range(len(ranks) - 2)]
    run = max((len(tail) for tail in tails if tail in RANKS), default=0)
    count = sum(min(RANKS.index(rank) + 1, 10) for rank in ranks)
    return 2 * (count in (15, 31)) + {1: 0, 2: 2, 3: 6, 4: 12}[alike] + run


def test_random_piles_score_as_a_plain_reading_of_the_rules_says():
    rng = random.Random(1)
    for _ in range(1500):
        # Low cards make long piles, with many pairs and runs.
        deck = rng.sample(DECK[: rng.choice([16, 28, 52])], 13)
        for pile in (deck[:size] for size in range(1, 14) if count_of(deck[:size]) <= 31):
            assert total(score_play(pile)) == plain_pegging(pile), pile


@pytest.mark.parametrize(
    ("hand", "starter", "why"),
    [("5H 5D 5C", "5S", "four cards"), ("5H 5D 5C JS", "5H", "twice"), ("5H 5D 5C js", "5S", "js")],
)
def test_an_impossible_hand_is_refused(hand, starter, why):
    with pytest.raises(ValueError, match=why):
        score_hand(cards(hand), starter)


@pytest.mark.parametrize(
    ("pile", "why"), [("", "at least one"), ("KH KS KD 2C", "count 32"), ("5H 5H", "twice")]
)
def test_an_impossible_pile_is_refused(pile, why):
    with pytest.raises(ValueError, match=why):
        score_play(cards(pile))
