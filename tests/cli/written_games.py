"""Transcripts for the commands that read them."""

from click.testing import CliRunner

import muggins_bots
import muggins_engine as engine
from muggins_cli.main import main

ONE_DEAL = """\
Players: Ann, Bob
Deal 4: Bob deals at 60-71
Ann: 5 5 6 7 J K, throws 5 K
Starter: 4
Play: 5 10 7 9 / 6 8 J 3
Show: Ann 8, Bob 5, crib 8
"""
NAMES = ("Ann", "Bob", "Cy", "Di")


def muggins(*arguments, stdin=None):
    return CliRunner().invoke(main, [*map(str, arguments)], stdin, env={"MUGGINS_URL": None})


def played(seed="s", rules="standard", players=2):
    bots = [muggins_bots.novice] * players
    return muggins_bots.play_game(bots, rules=engine.preset(rules, target=61), seed=seed)


def seeded(seed="s", rules="standard", players=2):
    game = played(seed, rules, players)
    headers = {"Commitment": engine.commitment(seed), "Seed": seed}
    return engine.write_transcript(game.game, game.events, NAMES[:players], headers=headers)
