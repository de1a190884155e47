"""`muggins match`."""

import os
import secrets
from pathlib import Path
from typing import Any

import click

from ..options import preset_option, target_option, url_option
from ..systems import need_unix


@click.command()
@click.argument("a")
@click.argument("b")
@click.option(
    "-n",
    "--games",
    type=click.IntRange(2),
    default=1000,
    show_default=True,
    help="How many; an odd number is rounded up.",
)
@click.option("--seed", help="Repeat the deals of an earlier run.  [default: a new one]")
@preset_option(default="standard", show_default=True, help="The rules.")
@target_option
@url_option(help="The service to play on.  [default: a private one]")
@click.option(
    "--move-timeout",
    type=click.FloatRange(0, 86400),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="How long a bot may think; 0 for no limit, as under a debugger.",
)
@click.option(
    "--replay", type=click.IntRange(1), metavar="GAME", help="Play only this game, aloud."
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write every game to this file, as JSON Lines.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
def match(**options: Any) -> None:
    """Play bot A against bot B.

    \b
    Each is one of:
      expert              a house bot: random, novice, club or expert
      mybot:choose        a Python function, in a module or in a file.py
      "node bot.mjs"      a program that reads views and writes moves as JSON lines

    Every seed is played twice, with the cards swapped. Ctrl-C prints the result so far.

    Exits with 0 when the match is complete, 1 if the service fails, 2 for a mistake in the
    command, 3 if a bot fails, and 130 if interrupted.
    """
    need_unix("match")
    from .run import MatchOptions, run_match

    if options["seed"] is None:
        if options["replay"]:
            raise click.UsageError("--replay needs the --seed of the run")
        options["seed"] = secrets.token_hex(4)
    if not (0 < len(options["seed"]) <= 100 and options["seed"].isprintable()):
        raise click.BadParameter("must be 1 to 100 printable characters", param_hint="--seed")
    raise SystemExit(run_match(MatchOptions(**options), workers=min(os.cpu_count() or 1, 4)))
