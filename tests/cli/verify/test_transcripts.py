import random
import re

import pytest

from muggins_engine import Resign, abandon, apply, commitment, time_out, write_transcript
from tests.cli.written_games import NAMES, ONE_DEAL, muggins, seeded
from tests.engine.random_games import TABLES, random_game, seed_of
from tests.support.api import play_until


def verify(text, *options):
    return muggins("verify", "-", *options, stdin=text)


@pytest.mark.parametrize("rules", ["classic", "family", "standard"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_fair_games_are_verified(rules, players):
    result = verify("".join(seeded(seed, rules, players) for seed in "abcd"))
    assert result.exit_code == 0, result.output
    assert result.stdout.endswith("Of 4 games: 4 verified, 0 checked in part, 0 failed.\n")


@pytest.mark.parametrize("resigns", [False, True])
def test_the_services_transcript_is_verified_with_what_was_noted(shared_server, resigns):
    api, seats = shared_server.api, [{"name": "Ann", "auto": {"cut": False}}, {"bot": "club"}]
    [ann] = api.create(*seats, rules={"preset": "classic"})
    noted = api.get(ann.path)["commitment"]
    ann.move("cut", position=17, entropy=" salt, pepper")
    if resigns:
        play_until([ann], lambda view: view["deal_number"] == 2)
        ann.move("resign")
    else:
        play_until([ann])
    text = api.send("GET", f"{ann.path}/transcript.txt").text
    result = verify(text, "--commitment", noted, "--entropy", " salt, pepper")
    assert result.exit_code == 0, result.output + text
    assert "Ann is on record as cutting at 17" in result.stdout
    assert verify(text, "--entropy", "sugar").exit_code == 3
    assert verify(text, "--commitment", commitment("other")).exit_code == 3
    assert verify(text.replace("salt", "sugar")).exit_code == 3


@pytest.mark.parametrize(
    ("pattern", "doctored", "message"),
    [
        ("Seed: s", "Seed: t", "the seed's SHA-256"),
        (r"Cut: Ann \w+", r"\g<0> at 9", "for deal, but the seed gives"),
        (r"Cut: (Ann \w+).*", r"Cut: \1", "the cut for deal is not over"),
        (r"Cut: (Ann \w+)", r"Cut: \1, \1", "could not cut then"),
        ("Seed: s", "Seed: s\nEntropy: x", "in deal 1, Ann has"),
        (r"Starter: \w+", r"\g<0>, cut at 3", "the starter at 3 is"),
        (r"crib \d+", "crib 29", "counted 29 for the crib"),
        (r"Deal 1: \w+ deals", r"\g<0> at 1-0", "only a practice game starts above 0"),
        (r"Result: .*, (\w+) wins", r"Result: \1 resigns", "By these cards"),
        (r"(?s)Deal 3:.*Result: [\d-]+,", "Result:", "nobody has reached 61"),
    ],
)
def test_a_doctored_game_fails_and_the_next_is_still_checked(pattern, doctored, message):
    result = verify(re.sub(pattern, doctored, seeded(), count=1) + seeded("t"))
    assert result.exit_code == 3, result.output
    assert message in result.stdout
    assert "1 verified, 0 checked in part, 1 failed" in result.stdout


@pytest.mark.parametrize(
    ("pattern", "left", "message"),
    [
        ("Seed: s\n", "", "there is no Seed line"),
        ("Commitment: .*\n", "", "there is no Commitment line"),
        ("Seed: s", "Seed: s\nEntropy: x\nPractice: yes", "could choose the cards"),
        ("Play: .*\n", "", "the score in deal 1,"),
        (r"(Starter: \w)\w", r"\1", "suits that are not written"),
        ("(?s)Deal 2:.*?\n\n", "", "the deals that are not written"),
        ("(?s)Deal 3:.*", "", "not written to its end"),
    ],
)
def test_a_game_with_something_left_out_is_never_called_verified(pattern, left, message):
    result = verify(re.sub(pattern, left, seeded(), count=1))
    assert result.exit_code == 4, result.output
    assert message in result.stdout.splitlines()[-1]


def test_a_real_board_has_its_counts_checked():
    assert verify(ONE_DEAL).exit_code == 4
    result = verify(ONE_DEAL.replace("Ann 8", "Ann 20"))
    assert result.exit_code == 3
    assert "line 6: Ann counted 20 for a hand that is worth 8" in result.stdout


def test_one_commitment_is_not_for_many_games():
    result = verify(seeded() * 2, "--commitment", commitment("s"))
    assert (result.exit_code, "a file of one game" in result.stderr) == (2, True)


@pytest.mark.parametrize("table", [each for each in TABLES if each[2] == "manual"], ids=str)
def test_missed_points_muggins_and_giving_up_at_any_moment_are_fair(table):
    positions, rng, seed = random_game(table), random.Random(str(table)), seed_of(table)
    headers, names = {"Commitment": commitment(seed), "Seed": seed}, NAMES[: table[1]]
    for length in (1, 2, len(positions), *rng.sample(range(1, len(positions)), 3)):
        game, seat = positions[length - 1].game, rng.randrange(table[1])
        events = [event for position in positions[:length] for event in position.events]
        endings = [(game, ())]
        if game.result is None:
            endings = [apply(game, seat, Resign()), time_out(game, forfeit=True)]
            endings.append(abandon(game, (seat,)))
        for ended, last in endings:
            text = write_transcript(ended, [*events, *last], names, headers=headers)
            result = verify(text)
            assert result.exit_code == 0, result.output + text
