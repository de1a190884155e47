import pytest

from muggins_engine import (
    Join,
    Setup,
    count_of,
    preset,
    say,
    say_hand,
    say_play,
    score_hand,
    score_play,
)
from tests.engine.table import MANUAL, Table, at_play, at_starter, cards, counting

NAMES = {2: ["Ann", "Bob"], 3: ["North", "East", "West"], 4: ["North", "East", "South", "West"]}


def said(table, *moves):
    """What is said for the last of the moves."""
    for move in moves:
        start = len(table.events)
        table.do(move)
    names = NAMES[table.game.players]
    return " ".join(say(event, table.game, names) for event in table.events[start:])


@pytest.mark.parametrize(
    ("five", "expected"),
    [
        ("2H 4C 6D 8S KH", "No points"),
        ("7H 8C 2D KS QH", "Fifteen two"),
        ("7H 8C 8D KS 2C", "Fifteen two, fifteen four, and a pair is six"),
        ("2H 2C KD KS 8H", "A pair is two, and a pair is four"),
        ("TH TC TD JS QH", "Three of a kind is six, and three runs of three is fifteen"),
        ("9H JH QH KH TH", "A run of five is five, a flush is ten, and his nobs is eleven"),
        (
            "5H 5D 5C JS 5S",
            "Fifteen two, fifteen four, fifteen six, fifteen eight, fifteen ten, fifteen twelve, "
            "fifteen fourteen, fifteen sixteen, four of a kind is twenty-eight, "
            "and his nobs is twenty-nine",
        ),
    ],
)
def test_a_hand_is_counted_aloud(five, expected):
    *hand, starter = cards(five)
    assert say_hand(score_hand(hand, starter)) == expected


@pytest.mark.parametrize(
    ("pile", "expected"),
    [
        ("KH QS AC", "Twenty-one"),
        ("KH KS", "Twenty and a pair for two"),
        ("4H 6S 5C", "Fifteen for two and a run of three for three"),
        ("KH 7S 7C 7D", "Thirty-one for two and three of a kind for six"),
    ],
)
def test_a_card_is_called_with_the_count(pile, expected):
    assert say_play(score_play(cards(pile)), count_of(cards(pile))) == expected


def test_what_is_left_of_a_set_is_not_called_a_whole_one():
    table = counting("9H 9C 9D 9S", "KC")
    assert said(table, "A claim 9H 9C", "A claim 9H 9C 9D") == "Ann counts: two pairs is four."
    assert said(table, "A claim 9H 9C 9D 9S") == "Ann counts: three pairs is six."
    assert said(table, "A done").startswith("Ann's hand: four of a kind is twelve.")


def test_a_flush_claimed_in_two_parts_is_pegged_as_one():
    table = counting("2H 4H 6H 8H", "QH")
    fifth = said(table, "A claim 2H 4H 6H 8H", "A claim 2H 4H 6H 8H QH")
    assert fifth == "Ann counts: the fifth card of the flush is one."
    assert said(table, "A done") == "Ann's hand: a flush is five. Bob shows a hand."


def test_the_start_of_a_game_is_told():
    table = Table(open_seats=[1], setup=Setup(dealer=0))
    events = table.apply(1, Join(MANUAL))
    assert [say(each, table.game, NAMES[2]) for each in events] == [
        "Bob joins the game.",
        "Ann deals.",
    ]
    assert said(at_starter("/", starter="JS"), "A cut") == (
        "Ann cuts the starter: the jack of spades. Bob pegs two for his heels."
    )


def test_the_play_is_told():
    table = at_play("KH QC 8C 7C / 5S TD 9D 8D")
    assert said(table, "A play KH", "B play 5S") == (
        "Bob plays the five of spades: fifteen. Bob pegs fifteen for two."
    )
    assert said(table, "A play QC", "B go") == (
        "Bob says go. Ann pegs one for the go. The count starts again."
    )


def test_muggins_is_told():
    table = counting("7H 8C 8D KS", "2C", players=3, rules=preset("classic"))
    assert said(table, "A done") == "North's hand: no points."
    assert said(table, "B done") == "East has nothing to call."
    assert said(table, "C muggins 8C 8D") == "West calls muggins: a pair is two."
    assert said(table, "C done") == (
        "West takes two for muggins. North missed four in the hand: fifteen two, fifteen four. "
        "East shows a hand."
    )


@pytest.mark.parametrize(("name", "word"), [("standard", "crib"), ("family", "kitty")])
def test_the_family_calls_the_crib_the_kitty(name, word):
    table = counting("2H 4C 6D 8S", "KH", crib=True, rules=preset(name))
    assert say(table.events[-1], table.game, NAMES[2]) == f"Ann shows the {word}."
    assert said(table, "A done") == f"Ann's {word}: no points. Bob deals."


@pytest.mark.parametrize(
    ("players", "scores", "expected"),
    [
        (2, (100, 120), "Bob wins, 121 to 100."),
        (2, (60, 120), "Bob wins, 121 to 60: a double skunk."),
        (3, (70, 80, 120), "West wins, 121 to 80 and 70: a skunk."),
        (4, (100, 120), "East and West win, 121 to 100."),
    ],
)
def test_the_result_is_told(players, scores, expected):
    table = at_starter("/" * (players - 1), starter="JS", scores=scores)
    assert said(table, "A cut").endswith(f"heels. {expected}")


def test_giving_up_is_told():
    assert said(at_starter("/"), "A resign") == "Bob wins by resignation."
    assert said(Table(), "A resign") == "The game is abandoned."


def test_names_are_said_as_given():
    table = Table(setup=Setup(dealer=0))
    assert say(table.events[0], table.game, ["{who} mcX", "Bob"]) == "{who} mcX deals."
