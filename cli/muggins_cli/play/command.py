"""`muggins play`."""

from typing import Any

import click

from ..options import check_text, check_token, preset_option, target_option, url_option
from ..systems import need_unix

_LOCAL_URL = "http://127.0.0.1:8000"
_SET_BY_THE_HOST = ("seats", "preset", "target", "muggins", "seed")


@click.command()
@click.argument("seats", nargs=-1, metavar="[SEAT]...")
@click.option("--join", "code", metavar="CODE", callback=check_text, help="Take an open seat.")
@click.option(
    "--name", metavar="NAME", callback=check_text, help="Yours.  [default: your login name]"
)
@preset_option(help="The rules.  [default: standard]")
@target_option
@click.option(
    "--count",
    type=click.Choice(["manual", "auto"], case_sensitive=False),
    help="Find your own points, or have them counted.  [default: auto in standard, else manual]",
)
@click.option(
    "--muggins/--no-muggins",
    default=None,
    help="Opponents may take what a count missed.  [default: only in classic]",
)
@click.option("--seed", callback=check_text, help="Play a practice game with repeatable deals.")
@url_option(help=f"The service.  [default: a private one against bots, {_LOCAL_URL} with people]")
@click.option(
    "--resume", metavar="ID", callback=check_text, help="Go back to a game, with --token."
)
@click.option("--token", callback=check_token, help="Your seat's, as printed when you left.")
@click.option(
    "--pause",
    type=click.FloatRange(0, 10),
    default=0.4,
    show_default=True,
    metavar="SECONDS",
    help="Between the lines of commentary, in a terminal.",
)
def play(**options: Any) -> None:
    """Play a game in the terminal.

    Name the one to three other SEATs, clockwise from you. Each is a house bot (random, novice,
    club or expert) or "open", for a person who joins with a code. Four play as partners.

    \b
      muggins play                          against the club bot
      muggins play expert --preset classic  count for yourself, with muggins
      muggins play open --url URL           host a game, and get its code
      muggins play --join CODE --url URL    join one

    In the game, type cards as 5h, 10d or just 5, or type hint, help, resign or quit.

    Exits with 0 when you finish or leave, 1 if the service fails or refuses you a seat, 2 for a
    mistake in the command, and 130 if interrupted.
    """
    need_unix("play")
    from .session import PlayOptions, run_session

    if len(options["seats"]) > 3:
        raise click.UsageError("a table has four seats at most: yours and three more")
    if bool(options["resume"]) != bool(options["token"]):
        raise click.UsageError("--resume and --token go together")
    if options["resume"] and (options["code"] or options["name"]):
        raise click.UsageError("--resume goes back to your seat, so it takes no --join or --name")
    if options["code"] or options["resume"]:
        for name in _SET_BY_THE_HOST:
            if options[name] not in (None, ()):
                what = "a SEAT" if name == "seats" else f"--{name}"
                raise click.UsageError(f"{what} is for a new game, not for --join or --resume")
    options["seats"] = tuple(seat.lower() for seat in options["seats"]) or ("club",)
    if not options["url"]:
        has_people = options["code"] or options["resume"] or "open" in options["seats"]
        options["url"] = _LOCAL_URL if has_people else None
    raise SystemExit(run_session(PlayOptions(**options)))
