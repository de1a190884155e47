import json
import re

import pytest

from tests.cli.written_games import ONE_DEAL, muggins, played, seeded
from tests.support.programs import code_blocks

READERS = ("analyse", "verify", "decisions")


def test_the_manuals_example_prints_what_it_shows():
    [script] = code_blocks("docs/commands.md", "sh", under="analyse")
    [shown] = code_blocks("docs/commands.md", "text", under="analyse")
    result = muggins("analyse", "-", stdin=script.split("END")[1])
    assert result.exit_code == 0
    assert shown.rstrip("…\n") in result.stdout
    assert "Bob: Skill" in result.stdout
    assert "not all of Bob's cards are written" in result.stdout


def test_each_game_of_a_file_is_rated_as_the_library_rates_it():
    lines = muggins("analyse", "-", "--json", stdin=seeded("a") + seeded("b")).stdout.splitlines()
    for line, seed in zip(lines, "ab", strict=True):
        rated = [(seat["luck"], seat["skill"]) for seat in json.loads(line)["seats"]]
        assert rated == [(seat.luck, seat.skill) for seat in played(seed).analysis()]


def test_mistakes_come_costliest_first():
    ann = muggins("analyse", "-", stdin=seeded()).stdout.split("Bob: Luck")[0]
    costs = [*map(float, re.findall(r", cost ([\d.]+):", ann))]
    assert len(costs) > 2
    assert costs == sorted(costs, reverse=True)


def test_a_miscount_is_noted_and_points_left_are_a_mistake():
    text = "Rules: classic\n" + ONE_DEAL.replace("Ann 8", "Ann 6").replace("60-71", "6-7")
    result = muggins("analyse", "-", stdin=text)
    assert result.exit_code == 0
    assert "line 7: Ann counted 6 for a hand that is worth 8." in result.stdout
    assert "cost 2.00: left points uncounted in 5 6 7 J." in result.stdout


@pytest.mark.parametrize("command", READERS)
def test_an_impossible_line_is_given_with_its_file(command, tmp_path):
    (path := tmp_path / "game.txt").write_text("\n\n" + ONE_DEAL.replace("5 K", "5 Q"))
    result = muggins(command, path)
    assert (result.exit_code, result.stderr) == (2, f"Error: {path}:5: Ann was not dealt Q\n")


@pytest.mark.parametrize("command", READERS)
def test_files_are_utf_8_as_any_editor_saves_it(command, tmp_path):
    path, text = tmp_path / "game.txt", ONE_DEAL.replace("Ann", "Zoë")
    path.write_text(text, "utf-8-sig", newline="\r\n")
    assert muggins(command, path).stdout == muggins(command, "-", stdin=text).stdout != ""
    path.write_text(text, "utf-16")
    result = muggins(command, path)
    assert (result.exit_code, "save it with the encoding UTF-8" in result.stderr) == (2, True)


@pytest.mark.parametrize("command", READERS)
def test_names_reach_the_terminal_as_text(command):
    header = 'Players: "\\u001b]0;x\\u0007\\nVerified", Bob\nGame: "\\u009b2J"\n'
    text = header + ONE_DEAL.partition("\n")[2].replace("Ann 8", "Ann 6").replace("Ann", "A")
    for typed in (text, text.replace("5 K", "5 Q")):
        printed = muggins(command, "-", stdin=typed).output
        assert "Verified" in printed
        assert not re.search("[\x1b\x07\x9b]|\nVerified", printed)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "there is no game"), ('{"game": 1}', "it is JSON"), ("5" * 3000, "at most 2,000")],
    ids=["empty", "json", "long"],
)
def test_what_is_no_transcript_is_explained(text, message):
    result = muggins("analyse", "-", stdin=text)
    assert (result.exit_code, message in result.stderr) == (2, True)
