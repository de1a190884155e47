"""A match that stops early keeps what it has played, in a file that can be checked and resumed."""

import json
import signal
import subprocess

import pytest

from tests.support.processes import MUGGINS, environment, wait_for

SHORT = ("--target=61", "--out=games")


def verify(matches):
    command = [MUGGINS, "verify", matches.folder / "games"]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    return done.returncode, " ".join((done.stdout + done.stderr).split())


def test_a_crash_keeps_most_of_the_games_and_resuming_gives_the_unbroken_match(matches):
    file, stamina = matches.folder / "games", matches.folder / "stamina"
    arguments = ("bots:tires", "random", "-n40", *SHORT)
    stamina.write_text("100000")
    _, unbroken, _ = matches.run(*arguments, "--seed=s")
    whole = file.read_bytes()

    stamina.write_text("400")
    status, out, err = matches.run(*arguments, "--seed=s", "--json")
    kept = len(matches.games())
    assert (status, "AssertionError: tired" in err, "Add --resume" in err) == (3, True, True)
    # 400 moves are about 22 games.
    assert 8 <= json.loads(out)["games"] <= kept < 40
    assert whole.startswith(file.read_bytes())

    # As a run that was killed in mid-line leaves it.
    file.write_bytes(whole[: len(file.read_bytes()) + 500])
    stamina.write_text("100000")
    assert matches.run(*arguments, "--resume")[:2] == (0, unbroken)
    assert file.read_bytes() == whole
    stamina.write_text("0")
    assert matches.run(*arguments, "--resume")[:2] == (0, unbroken), "nothing is left to play"


def test_a_slow_bots_games_finish_steadily(matches):
    match = matches.start("bots:ponders", "random", "-n1000", "--json", *SHORT)
    # With hundreds of games begun at once, the first would end after some minutes.
    wait_for(lambda: len(matches.games()) >= 2, seconds=90)
    match.send_signal(signal.SIGTERM)
    out, _ = match.communicate(timeout=60)
    assert (match.returncode, json.loads(out)["games"] >= 2) == (130, True)


def test_another_matchs_file_is_not_resumed_and_a_replay_leaves_it_alone(matches):
    matches.play("bots:first", "random", "--target=61")
    before = (matches.folder / "games").read_bytes()
    for arguments, told in [
        (("bots:first", "novice", *SHORT, "--resume"), "it has bots:first against random"),
        (("bots:first", "random", "--out=games", "--resume"), "its rules are standard to 61"),
        (("bots:first", "random", *SHORT, "--resume", "--seed=t"), "in place of game 1 of t-1"),
        (("bots:first", "random", *SHORT, "--seed=s", "--replay=1"), "leaves games as it is"),
        (("bots:forgets", "random", *SHORT, "--seed=s"), "None is not a move"),
    ]:
        assert told in matches.run(*arguments)[2]
        assert (matches.folder / "games").read_bytes() == before


@pytest.mark.parametrize(
    "arguments", [("bots:chancy", "club"), ("novice", "bots:chancy", "--preset=family")]
)
def test_the_file_has_every_card_and_can_be_verified(matches, arguments):
    _, games = matches.play(*arguments, "--target=61", games=4)
    first = games[0]["deals"][0]
    assert len({*first["hands"][0], *first["hands"][1], first["starter"]}) > 10
    assert set(first["crib"]) >= {*first["discards"][0], *first["discards"][1]}
    status, said = verify(matches)
    assert (status, "4 games" in said, "Verified" in said) == (0, True, True), said
    reordered = (json.dumps(game, sort_keys=True) for game in games)
    (matches.folder / "games").write_text("\n".join(reordered))
    assert verify(matches) == (status, said)

    def scored(game):
        return next(event for event in game["events"] if event["type"] == "scored")

    for tamper in (
        lambda game: game.update(winner=1 - game["winner"]),
        lambda game: game.update(seed="another"),
        lambda game: scored(game).update(points=9),
        lambda game: game["deals"][0]["hands"][1].reverse(),
        lambda game: game["events"].pop(),
    ):
        lines = json.loads(json.dumps(games))
        tamper(lines[2])
        (matches.folder / "games").write_text("\n".join(map(json.dumps, lines)))
        status, said = verify(matches)
        assert (status, "FAILED: line 3" in said) == (3, True), said


def test_a_line_that_cannot_be_read_is_told_apart_from_a_move_that_cannot_be_made(matches):
    _, games = matches.play("club", "random", "--target=61", games=2)
    file, whole = matches.folder / "games", json.dumps(games[0])
    file.write_text(f"{whole}\n{whole[:500]}")
    status, said = verify(matches)
    assert (status, "line 2 is not a game as `muggins match --out` writes it" in said) == (2, True)

    first, second, *_ = (event for event in games[1]["events"] if event["type"] == "played")
    games[1]["events"].remove(first)
    file.write_text(f"{whole}\n{json.dumps(games[1])}")
    status, said = verify(matches)
    assert (status, f"line 2: event {second['seq']} can't follow" in said) == (3, True), said
