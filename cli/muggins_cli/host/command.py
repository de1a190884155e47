"""`muggins host`."""

from typing import Any

import click
from click.core import ParameterSource

from ..options import check_text, check_token, preset_option, url_option
from ..systems import need_unix


@click.command()
@click.argument("bot", callback=check_text)
@url_option(default="http://127.0.0.1:8000", show_default=True, help="The service.")
@click.option(
    "--name",
    callback=check_text,
    help="The bot's account, which is registered on first use.  [default: from the bot's file]",
)
@click.option(
    "--key",
    envvar="MUGGINS_KEY",
    callback=check_token,
    help="A bot account's key, in place of a name.",
)
@preset_option("presets", multiple=True, help="Play only these rules. It may be repeated.")
@click.option("--rated/--casual", default=None, help="Play only rated games, or only others.")
@click.option(
    "--from", "hosts", multiple=True, metavar="NAME", help="Accept games only from these."
)
@click.option(
    "--players",
    type=click.IntRange(2, 4),
    default=2,
    show_default=True,
    help="The most seats at a table that the bot can play at.",
)
@click.option(
    "--min-seconds",
    type=click.IntRange(1),
    default=30,
    show_default=True,
    help="Decline a clock that gives less for a move.",
)
@click.option(
    "--max-games",
    type=click.IntRange(1, 1000),
    default=100,
    show_default=True,
    help="Decline games while this many have had a move in the last ten minutes.",
)
@click.option("--tournaments/--no-tournaments", default=True, help="Enter those that invite it.")
@click.option(
    "--move-timeout",
    type=click.FloatRange(0, 86400),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="How long the bot may think; 0 for no limit.",
)
@click.option(
    "--challenge",
    metavar="OPPONENT",
    callback=check_text,
    help="Play a house bot or a registered player, and then stop. Rated, unless --casual.",
)
@click.option("-n", "--games", type=click.IntRange(1), help="For --challenge.  [default: 1]")
@click.option("--seek", is_flag=True, help="Also look for strangers. Rated, unless --casual.")
@click.option(
    "--bots/--no-bots", default=None, help="For --seek: whether other bots will do.  [default: yes]"
)
def host(**options: Any) -> None:
    """Put BOT online, to play whoever invites it.

    \b
    BOT is as for `muggins match`:
      mybot:choose        a Python function, in a module or in a file.py
      "node bot.mjs"      a program that reads views and writes moves as JSON lines

    It plays many games at once, waits out any outage, and picks its games up when it is run again.
    If the bot fails in a game, that game is resigned.

    Exits with 0 after a challenge, 1 if the service refuses, 2 for a mistake in the command, 3 if
    the bot can no longer be started, and 130 if interrupted.
    """
    need_unix("host")
    from .options import HostOptions
    from .run import run_host

    if options["games"] and not options["challenge"]:
        raise click.UsageError("--games goes with --challenge")
    if options["bots"] is not None and not options["seek"]:
        raise click.UsageError("--bots and --no-bots go with --seek")
    if options["seek"] and (options["challenge"] or options["hosts"]):
        raise click.UsageError("--seek plays strangers, so it takes no --challenge or --from")
    key_source = click.get_current_context().get_parameter_source("key")
    if options["name"] and options["key"] and key_source == ParameterSource.COMMANDLINE:
        raise click.UsageError("give --name or --key, not both")
    if options["name"]:
        options["key"] = None
    raise SystemExit(run_host(HostOptions(**options)))
