"""`muggins play`."""

from typing import Any

import click

from ..options import (
    KEY_VARIABLE,
    LOCAL_URL,
    check_text,
    check_token,
    preset_option,
    target_option,
    url_option,
)
from ..systems import need_unix
from .options import PlayOptions

_A_KEY = f"run `muggins me sign-in`, or put your key in {KEY_VARIABLE}"
_SET_BY_THE_HOST = {
    "seats": "a SEAT",
    "invited": "--invite",
    **{name: f"--{name}" for name in ("preset", "target", "muggins", "seed")},
}
_ONLY_WITH = {
    **dict.fromkeys(("rated", "min_rating", "max_rating"), ("seek", "watch")),
    **dict.fromkeys(("bots", "clock"), ("seek",)),
}
_NEVER_WITH = {
    "seek": ("seats", "invited", "seed", "code", "resume", "lists_games", "watch"),
    "watch": (
        *("seats", "invited", "seed", "code", "resume", "lists_games"),
        *("name", "target", "count", "muggins"),
    ),
}
_TYPED_AS = _SET_BY_THE_HOST | {"code": "--join", "lists_games": "--games"}
_RATING = click.IntRange(0, 9999)


def _check_game_id(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    return text and (check_text(context, option, text) or "").strip()


def _check_names(
    context: click.Context, option: click.Parameter, names: tuple[str, ...]
) -> tuple[str | None, ...]:
    return tuple(check_text(context, option, name) for name in names)


@click.command()
@click.argument("seats", nargs=-1, metavar="[SEAT]...")
@click.option(
    "--invite",
    "invited",
    metavar="NAME",
    multiple=True,
    callback=_check_names,
    help="Keep a seat for a registered player. It can be repeated.",
)
@click.option("--join", "code", metavar="CODE", callback=check_text, help="Take an open seat.")
@click.option("--seek", is_flag=True, help="Be paired with a stranger who wants the same game.")
@click.option("--rated", is_flag=True, help="Seek a rated game, or list only those to watch.")
@click.option("--min-rating", type=_RATING, metavar="N", help="For --seek or --watch.")
@click.option("--max-rating", type=_RATING, metavar="N", help="For --seek or --watch.")
@click.option("--bots", is_flag=True, help="For --seek: someone's bot will do.")
@click.option(
    "--clock",
    type=click.IntRange(1, 14 * 86400),
    metavar="SECONDS",
    help="For --seek: the time for each move.  [default: two minutes, as most ask]",
)
@click.option(
    "--watch",
    is_flag=False,
    flag_value="",
    metavar="[ID]",
    callback=_check_game_id,
    help="Choose among the public games in play, or watch this one.",
)
@click.option(
    "--name",
    metavar="NAME",
    callback=check_text,
    help="Yours.  [default: your account's name, or your login name]",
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
@url_option(help=f"The service.  [default: a private one against bots, {LOCAL_URL} with people]")
@click.option(
    "--games", "lists_games", is_flag=True, help="Choose among your invitations and your games."
)
@click.option(
    "--resume", metavar="ID", callback=check_text, help="Go back to a game, by your key or --token."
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
      muggins play --invite Bob --url URL   challenge a registered player
      muggins play --games --url URL        see your invitations and games
      muggins play --seek --url URL         find an opponent
      muggins play --watch --url URL        watch a game

    On a service you play as whoever `muggins me` has signed in, or as the account of the key in
    MUGGINS_PLAYER_KEY. Away from home, your first game otherwise makes you a visitor's account.

    In the game, type cards as 5h, 10d or just 5, or type hint, say, help, resign or quit.

    Exits with 0 when you finish or leave, 1 if the service fails or refuses you a seat, 2 for a
    mistake in the command, and 130 if interrupted.
    """
    need_unix("play")
    from ..me.signed_in import key_in_variable, own_key_file
    from .session import run_session

    key = key_in_variable()
    has_key = key is not None or own_key_file(options["url"] or LOCAL_URL).exists()
    _check_meeting(options)
    _check_together(options, has_key=has_key)
    options["seats"] = tuple(seat.lower() for seat in options["seats"])
    if not (options["seats"] or options["invited"]):
        options["seats"] = ("club",)
    if not options["url"]:
        with_people = "code", "resume", "invited", "lists_games", "seek", "watch"
        has_people = any(_is_given(options, name) for name in with_people)
        options["url"] = LOCAL_URL if has_people or "open" in options["seats"] else None
    # A private service knows no players.
    raise SystemExit(run_session(PlayOptions(**options, key=key if options["url"] else None)))


def _is_given(options: dict[str, Any], name: str) -> bool:
    # False is --no-muggins, but for any other flag it is the default.
    return options[name] not in (None, ()) and (options[name] is not False or name == "muggins")


def _typed(name: str) -> str:
    return _TYPED_AS.get(name, f"--{name.replace('_', '-')}")


def _check_meeting(options: dict[str, Any]) -> None:
    given = [name for name in options if _is_given(options, name)]
    for name in given:
        if name in _ONLY_WITH and not set(given) & set(_ONLY_WITH[name]):
            needed = " or ".join(map(_typed, _ONLY_WITH[name]))
            raise click.UsageError(f"{_typed(name)} goes with {needed}")
        if others := [each for each in given if each in _NEVER_WITH.get(name, ())]:
            raise click.UsageError(f"{_typed(others[0])} doesn't go with {_typed(name)}")
    if "max_rating" in given and (options["min_rating"] or 0) > options["max_rating"]:
        raise click.UsageError("--max-rating is below --min-rating")


def _check_together(options: dict[str, Any], *, has_key: bool) -> None:
    if len(options["seats"]) + len(options["invited"]) > 3:
        raise click.UsageError("a table has four seats at most: yours and three more")
    if options["token"] and not options["resume"]:
        raise click.UsageError("--resume and --token go together")
    if options["resume"] and not (options["token"] or has_key):
        raise click.UsageError(f"--resume and --token go together, unless you have {_A_KEY}")
    if options["resume"] and (options["code"] or options["name"]):
        raise click.UsageError("--resume goes back to your seat, so it takes no --join or --name")
    if options["lists_games"] and (options["code"] or options["name"] or options["resume"]):
        raise click.UsageError("--games lists your own, so it takes no --join, --name or --resume")
    if options["lists_games"] and not has_key:
        raise click.UsageError(f"--games needs you to have {_A_KEY}")
    if options["code"] or options["resume"] or options["lists_games"]:
        for name, what in _SET_BY_THE_HOST.items():
            if options[name] not in (None, ()):
                raise click.UsageError(
                    f"{what} is for a new game, not for --join, --resume or --games"
                )
