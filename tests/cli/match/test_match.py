import json
import os
import pty
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from muggins_cli.match.run import _time_left
from muggins_engine import shuffled_deck
from tests.support.processes import MUGGINS, ROOT, environment, free_port, is_running, wait_for
from tests.support.programs import code_blocks, need

BOTS = """
import json, os, random, sys, time
from pathlib import Path

def first(view):
    if "discard" in view.you.actions:
        return {"action": "discard", "cards": view.you.hand[:view.you.discard_count]}
    return {"action": "play", "card": view.you.playable[0]}

def chancy(view):
    print("thinking")
    if "discard" in view.you.actions:
        return {"action": "discard", "cards": random.sample(view.you.hand, 2)}
    return {"action": "play", "card": random.choice(view.you.playable)}

def now_and_then(fault):
    return lambda view: fault(view) if view.seq > 20 and random.random() < 0.2 else chancy(view)

crashes = now_and_then(lambda view: 1 / 0)
dawdles = now_and_then(lambda view: time.sleep(5) or first(view))
cheats = now_and_then(lambda view: {"action": view.you.actions[0], "card": "1X"})
resigns = now_and_then(lambda view: {"action": "resign"})
forgets = now_and_then(lambda view: None)

def forks(view):
    os.fork()
    time.sleep(100)

def pauses(view):
    # Until it is told to go on, and again for good once two games are over.
    Path("asked").touch()
    while not Path("go").exists() or Path("games").read_text().count("\\n") >= 2:
        time.sleep(0.01)
    return first(view)

if __name__ == "__main__":
    for line in sys.stdin:
        you = json.loads(line)["you"]
        if "play" in you["actions"]:
            exec(sys.argv[1])
            print(json.dumps({"action": "play", "card": you["playable"][0]}), flush=True)
        else:
            print(json.dumps({"action": "discard", "cards": you["hand"][:2]}), flush=True)
"""


def program(before_each_card="pass"):
    return shlex.join([sys.executable, "-S", "bots.py", before_each_card])


class Matches:
    """Runs `muggins match` in a folder that has `bots.py`, and is its temporary folder too."""

    def __init__(self, folder, url):
        self.folder, self.url, self.started = folder, url, []
        (folder / "bots.py").write_text(BOTS)

    def start(self, *arguments, url=None, stderr=subprocess.PIPE):
        """A `url` of "" asks for a private service."""
        process = psutil.Popen(
            [MUGGINS, "match", *map(str, arguments)],
            cwd=self.folder,
            env=environment(MUGGINS_URL=self.url if url is None else url, TMPDIR=str(self.folder)),
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            # A shell that ran the tests in the background has left Ctrl-C ignored.
            preexec_fn=lambda: [signal.signal(each, signal.SIG_DFL) for each in (1, 2)],
        )
        self.started.append(process)
        return process

    def run(self, *arguments, **options):
        process = self.start(*arguments, **options)
        out, err = process.communicate(timeout=100)
        return process.returncode, out, err

    def play(self, *arguments, games=2):
        """The summary, and the games as written."""
        status, out, err = self.run(*arguments, "-n", games, "--seed=s", "--json", "--out=games")
        assert status == 0, err
        return json.loads(out), self.games()

    def games(self):
        path = self.folder / "games"
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        return [json.loads(line) for line in lines]


@pytest.fixture
def matches(tmp_path, api):
    matches = Matches(tmp_path, api.url)
    yield matches
    for process in matches.started:
        if process.poll() is None:
            process.kill()
            process.wait()


def scores(games):
    return [game["scores"] for game in games]


def test_a_bot_plays_the_same_as_a_module_a_file_or_a_program_and_in_either_position(matches):
    _, as_a = matches.play("bots:first", "novice")
    _, as_b = matches.play("Novice", program())
    assert scores(as_b) == [pair[::-1] for pair in scores(as_a)[::-1]]
    assert [game["points"] for game in as_b] == [game["points"][::-1] for game in as_a[::-1]]
    assert [game["events"][0]["seat"] for game in as_b] == [0, 1]
    summary, mirrored = matches.play(program(), "bots.py:first")
    assert scores(mirrored)[0] == scores(mirrored)[1][::-1]
    assert (summary["wins"], summary["mean_margin"]) == ([1, 1], 0)


def test_house_bots_play_each_other_with_the_cards_swapped_and_the_summary_adds_up(matches):
    summary, games = matches.play("club", "random", "--preset=family", "--target=61", games=5)
    assert [(game["game"], game["seed"], game["first_dealer"]) for game in games] == [
        (number + 1, f"s-{number // 2 + 1}", number % 2) for number in range(6)
    ]
    for game in games:
        deck = shuffled_deck(game["seed"], "", "deal-1")
        assert set(game["events"][0]["cards"]) == set(deck[1 - game["first_dealer"] : 10 : 2])
        assert [min(sum(side.values()), 61) for side in game["points"]] == game["scores"]
        assert game["scores"][game["winner"]] == 61
    wins = sum(game["winner"] == 0 for game in games)
    assert (summary["complete"], summary["games"], summary["wins"]) == (True, 6, [wins, 6 - wins])
    assert summary["win_rate"] == round(wins / 6, 5)
    assert summary["mean_margin"] == round(sum(a - b for a, b in scores(games)) / 6, 3) > 0
    cribs = sum(game["points"][1]["crib"] for game in games)
    assert summary["points_a_game"][1]["crib"] == round(cribs / 6, 3)


def test_a_seed_repeats_a_match_byte_for_byte_even_if_the_service_is_killed(matches, start_server):
    arguments = ("bots:chancy", "random", "-n", 12, "--target=61", "--seed=s")
    status, expected, _ = matches.run(*arguments, "--out=calm")
    assert (status, "thinking" in expected) == (0, False)

    server, thoughts = start_server(), matches.folder / "thoughts"
    with thoughts.open("w") as log:
        match = matches.start(*arguments, "--out=games", url=server.url, stderr=log)
    wait_for(lambda: thoughts.read_text().count("thinking") > 50, every=0.005)
    server.kill()
    assert len(matches.games()) < 12
    server.start()
    assert (match.communicate(timeout=100)[0], match.returncode) == (expected, 0)
    assert (matches.folder / "games").read_bytes() == (matches.folder / "calm").read_bytes()


def test_two_versions_of_a_bot_each_import_their_own_neighbours(matches):
    for version, index in (("old", 0), ("new", -1)):
        (folder := matches.folder / version).mkdir()
        (folder / "helpers.py").write_text(f"print('{version} helpers')\nINDEX = {index}")
        (folder / "bot.py").write_text(f"from helpers import INDEX\n{BOTS}")
    status, _, err = matches.run("old/bot.py:first", "new/bot.py:first", "-n2", "--target=61")
    assert (status, err) == (0, "old helpers\nnew helpers\n")


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        ("bots:crashes", "ZeroDivisionError: division by zero"),
        ("bots:dawdles", "it gave no move in 1 s"),
        ("bots:cheats", '"card":"1X"} was refused'),
        ("bots:resigns", 'its move {"action":"resign"} is not a '),
        ("bots:forgets", "None is not a move"),
        (program("sys.exit(7)"), "it exited with status 7"),
        (program(r"print('\x1b[2Jhmm')"), r"it wrote '\x1b[2Jhmm', which is not JSON"),
        (program("you['playable'] = you['discards']"), "(card_not_held)"),
    ],
    ids=["crash", "slow", "malformed", "resign", "none", "exit", "rubbish", "illegal"],
)
def test_a_failing_bot_is_reported_with_a_command_that_repeats_the_failure(matches, bot, told):
    limit = ["--move-timeout=1"] if "dawdles" in bot else []
    status, _, report = matches.run("random", bot, "-n", 4, "--seed=it's", "--target=61", *limit)
    assert (status, told in report, f"{bot} failed in game" in report) == (3, True, True), report
    command = shlex.split(report.strip().splitlines()[-1])
    assert command[:2] == ["muggins", "match"]
    status, commentary, again = matches.run(*command[2:])
    assert (status, told in again, " deals.\n" in commentary) == (3, True, True)

    def position(text):
        view = json.loads(re.search(r"this view:\n(.*)", text)[1])
        return view | {"id": None, "created_at": None, "expires_at": None}

    assert position(report) == position(again)


def test_a_program_that_hangs_is_reported_and_ended(matches):
    match = matches.start("sleep 100", "novice", "--move-timeout=0.5", "--json")
    (sleeper,) = wait_for(match.children, every=0.005)
    out, err = match.communicate(timeout=60)
    assert (match.returncode, "it gave no move in 0.5 s" in err) == (3, True)
    assert (json.loads(out)["complete"], is_running(sleeper)) == (False, False)


def test_a_replay_tells_the_game_that_the_match_played(matches):
    _, (_, second) = matches.play("bots:chancy", "random", "--target=61")
    status, out, _ = matches.run("bots:chancy", "random", "--target=61", "--seed=s", "--replay=2")
    assert (status, out.splitlines()) == (0, [event["say"] for event in second["events"]])


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        (["exprt", "novice"], 2, "'exprt' is not a house bot"),
        (["novice", "bots:missing"], 2, "bots has no function named missing"),
        (["quits.py:choose", "novice"], 2, "can't import quits.py: SystemExit"),
        (["novice", "club", "--replay=3"], 2, "needs the --seed"),
        (["novice", "club", "--url=127.0.0.1"], 2, "is not a URL"),
        (["bots:first", "club", "--out=nowhere/games"], 2, "can't write nowhere/games"),
        (["novice", "club", "--url=http://127.0.0.1:{closed}"], 1, "can't reach"),
    ],
)
def test_a_mistake_is_told_plainly_and_spares_an_earlier_file(matches, arguments, status, told):
    (matches.folder / "quits.py").write_text("raise SystemExit")
    (matches.folder / "games").write_text("1\n")
    found, out, err = matches.run("--out=games", *(a.format(closed=free_port()) for a in arguments))
    assert (found, out, told in err.splitlines()[-1]) == (status, "", True), err
    assert matches.games() == [1]


def service_of(match):
    """Its keeper, the service, and all that they started."""
    (keeper,) = [each for each in match.children() if "keeper.py" in " ".join(each.cmdline())]
    return [keeper, *keeper.children(recursive=True)]


def test_a_private_service_comes_back_if_killed_and_ctrl_c_prints_the_result_so_far(matches):
    arguments = ("-n10", "--seed=s", "--target=61", "--move-timeout=0", "--out=games")
    match = matches.start("bots:pauses", "random", *arguments, url="")
    wait_for((matches.folder / "asked").exists, seconds=60)
    _, killed, *_ = family = service_of(match)
    killed.kill()
    wait_for(lambda: not any(map(is_running, family[1:])))
    (matches.folder / "go").touch()
    wait_for(lambda: len(matches.games()) >= 2, seconds=60)
    family = service_of(match)
    match.send_signal(signal.SIGINT)
    out, err = match.communicate(timeout=60)
    assert (match.returncode, err) == (130, "Interrupted.\n")
    counted = int(re.search(r"(\d+) standard games to 61", out)[1])
    wins = sum(game["winner"] == 0 for game in matches.games()[:counted])
    assert (counted < 10, f"A wins {wins / counted:.1%} (95% interval" in out) == (True, True)
    assert (any(map(is_running, family)), list(matches.folder.glob("muggins-*"))) == (False, [])


def test_a_private_service_does_not_outlive_a_killed_match_whose_bot_has_forked(matches):
    match = matches.start("bots:forks", "random", "-n2", "--move-timeout=0", url="")
    wait_for(lambda: len(match.children()) == 2, seconds=60)
    family, everyone = service_of(match), match.children(recursive=True)
    (forked,) = set(everyone) - set(family)
    try:
        match.kill()
        wait_for(lambda: not any(map(is_running, family)))
    finally:
        forked.kill()


def test_the_time_left_is_estimated_once_enough_games_are_over():
    started = time.monotonic() - 100
    assert [_time_left(started, done, 1250) for done in (10, 1000, 1250)] == [
        None,
        "0:25 left",
        None,
    ]


def test_a_terminal_is_shown_a_progress_bar(matches):
    screen, terminal = pty.openpty()
    match = matches.start("bots:first", "random", "-n2", "--target=61", stderr=terminal)
    out, _ = match.communicate(timeout=60)
    shown = os.read(screen, 4096).decode()
    os.close(screen), os.close(terminal)
    assert ("#]  2/2" in shown, "\x1b" in out, match.returncode) == (True, False, 0)


@pytest.mark.parametrize("heading", ["A bot in Python", "A bot in any language"])
def test_the_guides_commands_run_its_example_bots(api, heading):
    (script,) = code_blocks("docs/matches.md", "sh", under=heading)
    path = f"{Path(MUGGINS).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [need("bash", *["node"] * ("node" in script)), "-ec", script],
        cwd=ROOT,
        env=environment(MUGGINS_URL=api.url, PATH=path),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"A's mean margin is \+", done.stdout)
    for shown in code_blocks("docs/matches.md", "text", under=heading):
        assert shown in done.stdout
