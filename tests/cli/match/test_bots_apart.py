"""Each bot has a process of its own, which ends when the match does."""

import sys

import psutil
import pytest

from tests.support.matches import BOTS, program, scores
from tests.support.processes import is_running, wait_for

LATE_IMPORT = """
from bots import first

def choose(view):
    import helper
    helper.asked += 1
    if helper.asked == 1:
        print(helper.VERSION)
    return first(view)
"""


def test_two_versions_of_a_bot_import_their_own_neighbours_even_in_mid_move(matches):
    for version in ("old", "new"):
        (folder := matches.folder / version).mkdir()
        (folder / "helper.py").write_text(f"VERSION, asked = {version!r}, 0")
        (folder / "bots.py").write_text(BOTS)
        (folder / "bot.py").write_text(LATE_IMPORT)
    status, _, err = matches.run("old/bot.py:choose", "new/bot.py:choose", "-n2", "--target=61")
    assert (status, sorted(err.split())) == (0, ["new", "old"])
    status, _, err = matches.run("old/bot.py:choose", "old/bot.py:choose", "-n2", "--target=61")
    assert (status, err.split()) == (0, ["old", "old"]), "a bot shares no state with itself either"


@pytest.mark.parametrize(("typed", "status"), [("./bot v2", 22), ("./bot v3", 11), ("./bot", 11)])
def test_a_programs_whole_name_is_tried_before_its_first_word(matches, typed, status):
    for name, its_status in (("bot", 11), ("bot v2", 22)):
        (matches.folder / name).write_text(f"#!/bin/sh\nexit {its_status}")
        (matches.folder / name).chmod(0o755)
    _, _, err = matches.run(typed, "novice", "-n2")
    assert f"{typed} failed in game 1: it exited with status {status}" in err


def test_a_bot_may_answer_with_the_engines_actions_or_be_a_house_bot_by_import(matches):
    (matches.folder / "acts.py").write_text(
        "from muggins_engine import Discard, Play\n"
        "def choose(view):\n"
        "    you = view.you\n"
        "    return Play(you.playable[0]) if you.playable else Discard(you.hand[:2])\n"
    )
    _, by_actions = matches.play("acts:choose", "muggins_bots:club", "--target=61")
    assert scores(by_actions) == scores(matches.play("bots:first", "club", "--target=61")[1])


def test_a_bot_that_exits_while_its_child_holds_the_pipe_is_not_called_slow(matches):
    bot = program("os.fork() and sys.exit(7); time.sleep(100)")
    status, _, err = matches.run(bot, "novice", "-n2", "--move-timeout=60")
    assert (status, "it exited with status 7" in err) == (3, True), err


def test_a_program_that_hangs_is_reported_and_ended(matches):
    status, out, err = matches.run(
        "sh -c 'echo $$ >pid; exec sleep 100'", "novice", "--move-timeout=1"
    )
    assert (status, out, "it gave no move in 1 s" in err) == (3, "", True)
    assert not psutil.pid_exists(int((matches.folder / "pid").read_text()))


@pytest.mark.parametrize(
    "bot",
    ["bots:forks", f"{sys.executable} -c 'import bots; bots.forks(None)'"],
    ids=["function", "program"],
)
def test_nothing_outlives_a_killed_match(matches, bot):
    private = "" if bot == "bots:forks" else None
    match = matches.start(bot, "random", "-n2", "--move-timeout=0", url=private)
    wait_for(lambda: len(list(matches.folder.glob("pid-*"))) == 2, seconds=60)
    everyone = match.children(recursive=True)
    assert {int(each.name[4:]) for each in matches.folder.glob("pid-*")} < {x.pid for x in everyone}
    match.kill()
    wait_for(lambda: not any(map(is_running, everyone)))


def test_a_python_bot_has_time_to_save_its_work_as_it_exits(matches):
    (matches.folder / "learner.py").write_text(
        "import atexit, pathlib, time\n"
        "from bots import first\n"
        "atexit.register(lambda: (time.sleep(1.5), pathlib.Path('learnt').touch()))\n"
    )
    assert matches.run("learner:first", "random", "-n2", "--target=61")[0] == 0
    assert (matches.folder / "learnt").exists()
