import json

import pytest
from click.testing import CliRunner

from muggins_cli.main import main
from tests.support.programs import code_blocks


def advise(arguments):
    return CliRunner().invoke(main, ["advise", *arguments.split()])


@pytest.mark.parametrize(
    ("arguments", "route", "body"),
    [
        ("5-5-J-Q-2-9 --dealer", "discard", {"hand": "55JQ29", "dealer": True}),
        ("5h 6d 7c js qs", "discard", {"hand": "5H 6D 7C JS QS", "dealer": False}),
        ("--players 3 A2345", "discard", {"hand": "A2345", "dealer": False, "players": 3}),
        (
            "A23456 --scores 50 55 --preset family_six --target 61",
            "discard",
            {"hand": "A23456", "dealer": False, "scores": [50, 55]}
            | {"rules": {"preset": "family_six", "target": 61}},
        ),
        ("7 8 9 --pile 4 6", "play", {"hand": "789", "pile": "46"}),
        ("7 8 9 --pile=4 6", "play", {"hand": "789", "pile": "46"}),
        ("--pile 4 7 8 9 6", "play", {"hand": "7896", "pile": "4"}),
        (
            "7 8 (A) --played x 9 --opponent-played 6 6 --discards KQ --scores 105–115",
            "play",
            {"hand": "78", "pile": "", "played": "x9", "opponent_played": "66", "starter": "A"}
            | {"discards": "KQ", "scores": [105, 115]},
        ),
    ],
)
def test_json_is_what_the_api_answers(api, arguments, route, body):
    printed = advise(f"{arguments} --json").stdout
    assert json.loads(printed) == api.post(f"/v1/advice/{route}", body)


def test_every_choice_is_listed_and_the_best_three_are_explained():
    arguments = "5-5-J-Q-2-9 --dealer --scores 60-70"
    advice = json.loads(advise(f"{arguments} --json").stdout)
    title, heading, *lines, note = advise(arguments).stdout.splitlines()
    assert (title, note) == ("Hand 5 5 J Q 2 9, your crib", advice["note"])
    assert " ".join(heading.split()) == "discard value hand crib pegging win chance"
    for line, choice in zip(lines[:-3], advice["choices"], strict=True):
        figures = [f"{choice[name]:.2f}" for name in ("value", "hand", "crib", "pegging")]
        *cells, chance = line.split()
        assert cells == choice["written"] + figures
        assert float(chance.rstrip("%")) == pytest.approx(100 * choice["win_chance"], abs=0.6)
    best = advice["choices"][:3]
    assert lines[-3:] == [f"{' '.join(x['written'])}: {x['reason']}" for x in best]


def test_a_play_has_no_empty_columns():
    title, heading, *_ = advise("4-7-8-K --pile 7").stdout.splitlines()
    assert title == "Hand 4 7 8 K, pile 7, count 7"
    assert heading.split() == ["play", "value", "pegging"]


def test_the_manuals_commands_work():
    [block] = code_blocks("docs/commands.md", "sh", under="advise")
    results = [advise(line.removeprefix("muggins advise")) for line in block.splitlines()]
    assert {result.exit_code for result in results} == {0}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("55555J", "5 cards of rank 5"),
        ("A234567", "deal 6 cards"),
        ("A23456 --pile 7", "--pile is for the play"),
        ("A23456 (7)", "a starter is for the play"),
        ("A234 --players 3", "for two players"),
        ("A234 --pile 1", "'1' is not a card"),
        ("A234 --scores 100", "as in 105-115"),
        ("A234 --scores 100-100", "--starter: is needed"),
        ("A23456 --scores 121-0", "--scores: must be below"),
        ("A234 --pile 5 6", "check --played and --opponent-played"),
        (",", "1 to 4 cards, not 0"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    result = advise(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
