import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from muggins_cli.main import main
from tests.support.processes import MUGGINS, environment
from tests.support.programs import code_blocks


def score(*arguments):
    return CliRunner().invoke(main, ["score", *arguments])


def answer(*arguments):
    return json.loads(score("--json", *arguments).stdout)


def test_the_manuals_hand_is_explained_as_it_shows_in_plain_text():
    [session] = code_blocks("docs/commands.md", "console", under="score")
    command, shown = session.split("\n", 1)
    printed = subprocess.check_output([MUGGINS, *command.split()[2:]], env=environment(), text=True)
    assert printed == shown


@pytest.mark.parametrize(
    "typed",
    [
        ["5h", "5d", "5c", "js", "5s"],
        ["5h 5d 5c js 5s"],
        ["5H,5D,5C,JS,5S"],
        ["5h,", "5d,", "5c,", "js", "+", "5s"],
        ["5h5d5cjs5s"],
        ["(5S) 5H-5D-5C-JS"],
        ["5-5-5-JS", "(5S)"],
        ["5♥️ 5 ♦ 5♣ J♠ 5♠"],
        ['["5H", "5D", "5C", "JS", "5S"]'],
    ],
)
def test_cards_are_read_however_they_are_written(typed):
    assert answer(*typed)["points"] == 29


def test_the_last_card_is_the_starter():
    assert answer("5h 5d 5c 5s js")["points"] == 28


def test_a_crib_flush_follows_the_preset():
    cards = "2h 4h 8h 10h ks"
    assert answer(cards)["points"] == 4
    assert answer("--crib", cards)["points"] == 0
    assert answer("--crib", "--preset", "FAMILY", cards)["points"] == 4


def test_json_is_what_the_api_answers(api):
    hand = {"cards": ["7H", "7D", "8C", "JS"], "starter": "9S"}
    assert answer("7h 7d 8c js 9s") == api.post("/v1/score/hand", hand)
    assert answer("--play", "4c 6d 5h") == api.post("/v1/score/play", {"cards": ["4C", "6D", "5H"]})


def test_ranks_alone_are_scored_as_the_api_scores_them(api):
    assert answer("10-10-5-x") == api.post("/v1/score/hand", {"cards": "10-10-5-x"})
    assert answer("--play", "4", "6", "5") == api.post("/v1/score/play", {"cards": "4 6 5"})


def test_four_ranks_get_their_mean_and_are_told_what_is_left_out():
    lines = score("5-5-5-5").stdout.splitlines()
    assert lines[0] == "Hand 5 5 5 5, no starter"
    assert lines[-3:] == [
        "Total: 20 points",
        "Mean over all starters: 22.67",
        "Flushes and nobs are left out where suits are not given.",
    ]


def test_a_pile_is_scored_for_its_last_card():
    lines = score("--play", "kh 9c 6d 6h").stdout.splitlines()
    assert lines[0] == "Pile KH 9C 6D 6H, count 31"
    assert lines[-2:] == ["Thirty-one for two and a pair for two.", "Total: 4 points"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["5h 5d 5c"], "give four cards, and then the starter if there is one, not 3"),
        (["5h 5d 5c js 5H"], "5H is there twice"),
        (["5h 5d 5c js 11s"], "'11s' is not a card"),
        (["5h 5d 5c 5s 5"], "there are 5 cards of rank 5 in all, and a deck has four"),
        (["--play", "4 6 (5)"], "(5) in brackets is a starter"),
        (["--play", "kh kd ks kc"], "these cards count 40"),
        (["--play", ","], "at least one card"),
        (["--play", "--crib", "5h"], "give only one"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    result = score(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    "command", ["score 5h 5d 5c js 5s", "--help", "play -h", "advise -h", "verify -h"]
)
def test_scoring_and_help_import_only_click_and_the_engine(command):
    program = (
        "import sys; before = set(sys.modules); from muggins_cli.main import main;"
        "main(standalone_mode=False);"
        "loaded = {name.split('.')[0] for name in set(sys.modules) - before};"
        "print(*sorted(loaded - sys.stdlib_module_names))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, *command.split()], text=True)
    assert printed.splitlines()[-1] == "click muggins_cli muggins_engine"
