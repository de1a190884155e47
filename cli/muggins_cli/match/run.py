"""Running a match for `muggins match`, and reporting on it."""

import shlex
import signal
import sys
import time
from collections.abc import Generator
from contextlib import ExitStack, closing, redirect_stdout
from pathlib import Path
from typing import IO, Any, NamedTuple

import click
import msgspec

from muggins_client import Client
from muggins_client._match import (
    BadBot,
    BotFailure,
    Contender,
    Outcome,
    Summary,
    Terms,
    local_contender,
    play_match,
)
from muggins_service.common.names import name_in_text

from ..connecting import connect
from ..statuses import BOT_FAILED, INTERRUPTED, SERVICE_FAILED
from ..terminal import printable

_GAMES_FOR_AN_ESTIMATE = 500


class MatchOptions(NamedTuple):
    a: str
    b: str
    games: int
    seed: str
    preset: str
    target: int | None
    url: str | None
    move_timeout: float
    replay: int | None
    out: Path | None
    as_json: bool


def run_match(options: MatchOptions, workers: int) -> int:
    """The exit status. However the match ends, the result so far is printed."""
    summary, status, replayed = Summary(), 0, None
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) != signal.SIG_IGN:  # As under nohup.
            signal.signal(ending, signal.default_int_handler)
    try:
        # What a Python bot prints must not end up among the results.
        with redirect_stdout(sys.stderr), closing(_outcomes(options, workers)) as outcomes:
            for outcome in outcomes:
                summary.add(outcome)
                replayed = outcome
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        status = INTERRUPTED
    except BotFailure as failure:
        if options.replay and not options.as_json:
            click.echo(printable("\n".join(failure.game.commentary())))
        click.echo(printable(_describe_failure(failure, options)), err=True)
        status = BOT_FAILED
    except click.UsageError:
        raise
    except click.ClickException as error:
        error.show()
        status = SERVICE_FAILED

    if options.replay and replayed:
        commentary = "\n".join(event["say"] for event in replayed.events)
        click.echo(msgspec.json.encode(replayed) if options.as_json else printable(commentary))
    elif options.as_json:
        about = {"bots": [options.a, options.b], "seed": options.seed, "rules": _rules(options)}
        click.echo(msgspec.json.encode(about | {"complete": not status} | summary.figures()))
    elif summary.games:
        click.echo(printable(_describe_summary(summary.figures(), options)))
    return status


def _outcomes(options: MatchOptions, workers: int) -> Generator[Outcome, None, None]:
    first = options.replay or 1
    numbers = range(first, first + (1 if options.replay else options.games + options.games % 2))
    with ExitStack() as stack:
        client = stack.enter_context(connect(options.url, workers=workers))
        contenders = _contenders(client, options, stack)
        # Opened last, so that a mistyped bot doesn't cost the file of an earlier run.
        out = options.out and stack.enter_context(_open(options.out))
        keep_events = bool(out or options.replay)
        terms = Terms(contenders, _rules(options), options.seed, options.move_timeout, keep_events)
        started = time.monotonic()
        progress = stack.enter_context(
            click.progressbar(
                numbers,
                file=sys.stderr,
                hidden=not sys.stderr.isatty() or bool(options.replay),
                show_pos=True,
                show_eta=False,
                item_show_func=lambda done: _time_left(started, done or 0, len(numbers)),
            )
        )
        for outcome in stack.enter_context(closing(play_match(client, terms, numbers))):
            if out:
                _write(out, outcome)
            progress.update(1, outcome.game)
            yield outcome


def _time_left(started: float, done: int, games: int) -> str | None:
    """Games end in bursts, hundreds at a time, which throws click's own estimate far out."""
    if not _GAMES_FOR_AN_ESTIMATE <= done < games:
        return None
    minutes, seconds = divmod(round((time.monotonic() - started) * (games - done) / done), 60)
    return f"{minutes}:{seconds:02} left"


def _contenders(
    client: Client, options: MatchOptions, stack: ExitStack
) -> tuple[Contender, Contender]:
    house = {bot.name for bot in client.bots()}
    try:
        a, b = (
            Contender(spec.lower(), None)
            if spec.lower() in house
            else stack.enter_context(local_contender(spec))
            for spec in (options.a, options.b)
        )
    except BadBot as error:
        raise click.UsageError(printable(str(error))) from None
    if a.choose is None and b.choose is None:
        from .house_bots import local_house_bot

        a = Contender(a.name, local_house_bot(a.name))
    return a, b


def _rules(options: MatchOptions) -> dict[str, Any]:
    return {"preset": options.preset} | ({"target": options.target} if options.target else {})


def _open(path: Path) -> IO[bytes]:
    try:
        return path.open("wb", buffering=0)
    except OSError as error:
        raise click.UsageError(f"can't write {path}: {error.strerror}") from None


def _write(out: IO[bytes], outcome: Outcome) -> None:
    try:
        out.write(msgspec.json.encode(outcome) + b"\n")
    except OSError as error:
        raise click.ClickException(f"can't write {out.name}: {error.strerror}") from None


def _describe_failure(failure: BotFailure, options: MatchOptions) -> str:
    replay = ["muggins", "match", options.a, options.b, f"--seed={options.seed}"]
    game = failure.game.number
    flags = _rules(options) | {"url": options.url, "move-timeout": f"{options.move_timeout:g}"}
    for name, value in (flags | {"replay": game}).items():
        replay += [f"--{name}", str(value)] if value else []
    return (
        f"{name_in_text(failure.contender.name)} failed in game {game}: {failure.what}\n\n"
        f"It was given this view:\n{msgspec.json.encode(failure.view).decode()}\n\n"
        f"To play that game again:\n{shlex.join(replay)}\n"
    )


def _describe_summary(figures: dict[str, Any], options: MatchOptions) -> str:
    low, high = figures["win_rate_interval"]
    margin = f"A's mean margin is {figures['mean_margin']:+.2f} points"
    if figures["mean_margin_interval"]:
        margin += " ({:+.2f} to {:+.2f})".format(*figures["mean_margin_interval"])
    target = f" to {options.target}" if options.target else ""
    rows = [
        ("", "A", "B"),
        *((name.replace("_", " "), *figures[name]) for name in ("wins", "lurches", "games_won")),
        ("points a game", "", ""),
        *(
            (
                f"  {source.replace('_', ' ')}",
                *(f"{side[source]:.2f}" for side in figures["points_a_game"]),
            )
            for source in figures["points_a_game"][0]
        ),
    ]
    return "\n".join(
        [
            f"A: {options.a}",
            f"B: {options.b}",
            f"{figures['games']:,} {options.preset} games{target}, seed {options.seed}",
            "",
            f"A wins {figures['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%})",
            margin,
            "",
            *(f"{name:<14}{a:>9}{b:>9}".rstrip() for name, a, b in rows),
        ]
    )
