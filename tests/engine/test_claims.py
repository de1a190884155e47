"""Counting by hand: what a group earns, and why one is refused."""

from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from muggins_engine import (
    DECK,
    HAND_KINDS,
    Claim,
    IllegalMove,
    preset,
    score_hand,
    total,
    unclaimed,
)
from tests.engine.table import cards, counting


def outcomes(table, claims):
    """The points that each claim earns, or the code that it is refused with."""
    found = []
    for claim in claims:
        try:
            found.append(int(table.do(f"A claim {claim}").removeprefix("found ")))
        except IllegalMove as refusal:
            found.append(refusal.code)
    return found


CLAIMS = {
    "a fifteen": ("7H 8C 2D KS 3C", [("7H 8C", 2), ("KS 2D 3C", 2), ("8C 7H", "already_claimed")]),
    "a fifteen of five": ("AH AC 2D 4S 7C", [("AH AC 2D 4S 7C", 2), ("AH AC", 2)]),
    "a pair": ("9H 9C 9D 9S KC", [("9H 9C", 2)]),
    "three alike": ("9H 9C 9D 9S KC", [("9H 9C 9D", 6), ("9H 9D", "already_claimed")]),
    "four alike": ("9H 9C 9D 9S KC", [("9H 9C 9D 9S", 12)]),
    "alike, bit by bit": ("9H 9C 9D 9S KC", [("9H 9C", 2), ("9H 9C 9D", 4), ("9H 9C 9D 9S", 6)]),
    "three fives": ("5H 5C 5D 2S 9C", [("5H 5C 5D", 8)]),
    "two pairs at once": ("9H 9C KD KS 2C", [("9H 9C KD KS", "no_score")]),
    "a run": ("9H TC JD 2S KC", [("JD 9H TC", 3), ("9H TC JD", "already_claimed")]),
    "a run and a stray card": ("9H TC JD 2S KC", [("9H TC JD KC", "no_score")]),
    "a double run": ("9H 9C TD JS 2C", [("9H 9C TD JS", 8), ("9H 9C", "already_claimed")]),
    "a double run in parts": ("9H 9C TD JS 2C", [("9H TD JS", 3), ("9H 9C TD JS", 5)]),
    "a double run of four": ("9H 9C TD JS QC", [("9H 9C TD JS QC", 10)]),
    "a triple run": ("9H 9C 9D TS JC", [("9H 9C 9D TS JC", 15)]),
    "part of a triple run": ("9H 9C 9D TS JC", [("9H 9C TS JC", 8), ("9H 9C 9D TS JC", 7)]),
    "a quadruple run": ("9H 9C TD TS JC", [("9H 9C TD TS JC", 16)]),
    "a short run": (
        "9H 9C TD JS QC",
        [("9H TD JS", "run_not_longest"), ("9H 9C TD JS", "run_not_longest")],
    ),
    "a short run by kind": (
        "9H 9C TD JS QC",
        [("TD JS QC run", "run_not_longest"), ("TD JS QC fifteen", "no_score")],
    ),
    "a short run that is a fifteen": (
        "4H 5C 6D 7S KC",
        [("4H 5C 6D", 2), ("4H 5C 6D", "already_claimed"), ("4H 5C 6D run", "run_not_longest")],
    ),
    "two in sequence": ("9H TC JD 2S KC", [("9H TC", "no_score")]),
    "no run round the corner": ("QH KC AD 7S 9C", [("QH KC AD", "no_score")]),
    "a fifteen and a run": ("4H 5C 6D 9S KC", [("4H 5C 6D", 5)]),
    "one kind at a time": (
        "4H 5C 6D 9S KC",
        [
            ("4H 5C 6D run", 3),
            ("4H 5C 6D run", "already_claimed"),
            ("4H 5C 6D pair", "no_score"),
            ("4H 5C 6D", 2),
        ],
    ),
    "a flush of four": ("2H 4H 6H 8H QS", [("2H 4H 6H 8H QS", "no_score"), ("2H 4H 6H 8H", 4)]),
    "a flush of five": (
        "2H 4H 6H 8H QH",
        [("2H 4H 6H 8H QH", 5), ("2H 4H 6H 8H", "already_claimed")],
    ),
    "four, then the fifth": (
        "2H 4H 6H 8H QH",
        [("2H 4H 6H 8H", 4), ("2H 4H 6H 8H QH", 1), ("2H 4H 6H 8H QH", "already_claimed")],
    ),
    "the starter as a fourth": ("2H 4H 6H 8H QH", [("2H 4H 6H QH", "no_score")]),
    "nobs alone": ("JH 2C 4D 8S 6H", [("JH", 1), ("JH 6H", "already_claimed")]),
    "nobs with the starter": ("JH 2C 4D 8S 6H", [("JH 2C", "no_score"), ("JH 6H", 1)]),
    "nobs and a fifteen": ("JH 2C 4D 8S 5H", [("JH 5H", 3)]),
    "the wrong jack": ("JS 2C 4D 8S JH", [("JS", "no_score"), ("JH", "no_score")]),
    "a card from elsewhere": ("7H 8C 2D KS 3C", [("7H 8D", "card_not_held")]),
}


@pytest.mark.parametrize(("five", "claims"), CLAIMS.values(), ids=CLAIMS)
def test_a_group_earns_what_it_forms(five, claims):
    table = counting(*five.rsplit(" ", 1))
    assert outcomes(table, [group for group, _ in claims]) == [earns for _, earns in claims]


@pytest.mark.parametrize(
    ("name", "starter", "expected"),
    [
        ("classic", "QS", ["no_score", "no_score"]),
        ("classic", "QH", ["no_score", 5]),
        ("family", "QS", [4, "no_score"]),
        ("family", "QH", [4, 1]),
    ],
)
def test_a_crib_flush_is_claimed_by_the_rules_of_the_game(name, starter, expected):
    table = counting("2H 4H 6H 8H", starter, crib=True, rules=preset(name))
    assert outcomes(table, ["2H 4H 6H 8H", f"2H 4H 6H 8H {starter}"]) == expected


def test_a_refusal_does_not_depend_on_what_else_the_hand_holds():
    rich, poor = counting("2C 9D 5H 5S", "KD"), counting("2C 9D 7H QS", "KD")
    for claim in ["A claim 2C 9D", "A claim 2C 9D fifteen", "A claim 2C 9D KD run"]:
        assert rich.refusal(claim).detail == poor.refusal(claim).detail


GROUPS = [group for size in range(1, 6) for group in combinations(range(5), size)]
# A whole deck seldom gives a flush or a triple run; the narrow ones often do.
DECKS = [DECK, DECK[12:28], DECK[32:], DECK[2::4], DECK[2::4] + DECK[3::4]]
fives = st.sampled_from(DECKS).flatmap(
    lambda deck: st.lists(st.sampled_from(deck), min_size=5, max_size=5, unique=True)
)
attempts = st.lists(st.tuples(st.sampled_from(GROUPS), st.sampled_from([None, *HAND_KINDS])))


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(fives, st.booleans(), st.sampled_from([4, 5]), attempts, st.permutations(GROUPS))
@example(cards("5H 5D 5C JS 5S"), False, 5, [], GROUPS[::-1])
def test_any_order_of_claims_pays_each_combination_once(five, crib, crib_flush, first, then):
    *hand, starter = five
    rules = preset(crib_flush=crib_flush)
    truth = score_hand(hand, starter, crib=crib, rules=rules)
    table = counting(" ".join(hand), starter, crib=crib, rules=rules)

    paid = []
    for group, kind in first + [(group, None) for group in then]:
        try:
            [event] = table.apply(0, Claim(tuple(five[place] for place in group), kind))
        except IllegalMove:
            continue
        assert event.points > 0
        assert all(kind in (None, each.kind) for each in event.combinations)
        paid += event.combinations

    assert total(paid) == total(truth) == table.view().show.points
    # A flush of five may be paid as four and then one.
    assert sorted(each for each in paid if each.kind != "flush") == sorted(
        each for each in truth if each.kind != "flush"
    )
    pegged = table.do("A done")
    assert pegged.startswith(f"A +{total(truth)} ")
    assert "missed" not in pegged


def test_one_point_is_unclaimed_when_a_five_card_flush_was_claimed_as_four():
    table = counting("2H 4H 8H QH", "KH")
    table.do("A claim 2H 4H 8H QH")
    assert [(each.kind, each.points) for each in unclaimed(table.view())] == [("flush", 1)]
