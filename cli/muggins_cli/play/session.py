"""A run of `muggins play`: getting a seat, a series of games, and leaving."""

import getpass
import shlex
import signal
from contextlib import closing
from typing import NamedTuple

import click

from muggins_client import Client, Game, MugginsError, Problem

from ..connecting import connect
from ..statuses import INTERRUPTED
from ..terminal import Terminal, one_line
from .keyboard import Leave
from .sitting import Sitting


class PlayOptions(NamedTuple):
    seats: tuple[str, ...]
    code: str | None
    name: str | None
    preset: str | None
    target: int | None
    count: str | None  # type: ignore[assignment]
    muggins: bool | None
    seed: str | None
    url: str | None
    resume: str | None
    token: str | None
    pause: float


def run_session(options: PlayOptions) -> int:
    """The exit status."""
    terminal = Terminal()
    on_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if options.url is None and terminal.is_live:
            terminal.paragraph("Setting up the table...", dim=True)
        with connect(options.url) as client:
            game: Game | None = _take_seat(client, options)
            while game:
                game = _play(client, game, options, terminal)
    except Leave:
        pass
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        signal.signal(signal.SIGTERM, on_terminate)
    return 0


def _take_seat(client: Client, options: PlayOptions) -> Game:
    name = options.name or _login_name()
    auto = {"count": options.count == "auto"} if options.count else None
    try:
        if options.code:
            return client.join(options.code, name, auto=auto)
        if options.resume:
            game = client.game(options.resume, options.token)
            if game.view.you is None:
                raise click.ClickException("that token has no seat in this game")
            if auto and not game.view.result:
                game.set_auto(**auto)
            return game
        return client.create_game(
            [{"name": name, "auto": auto}, *_other_seats(client, options.seats)],
            rules={"preset": options.preset, "target": options.target, "muggins": options.muggins},
            setup={"seed": options.seed} if options.seed else None,
        )
    except Problem as problem:
        if problem.status == 422:
            raise click.UsageError(one_line(problem.detail)) from None
        if problem.code == "name_taken":
            raise click.ClickException(f"{one_line(problem.detail)} (use --name)") from None
        raise


def _other_seats(client: Client, seats: tuple[str, ...]) -> list[dict[str, str]]:
    known = [*(bot.name for bot in client.bots()), "open"]
    for seat in seats:
        if seat not in known:
            choices = one_line(", ".join(known))
            raise click.UsageError(f"a SEAT is one of {choices}, not {seat!r}")
    return [{} if seat == "open" else {"bot": seat} for seat in seats]


def _login_name() -> str:
    try:
        return one_line(getpass.getuser()).capitalize()[:40] or "Player"
    except (KeyError, OSError):
        return "Player"


def _play(client: Client, game: Game, options: PlayOptions, terminal: Terminal) -> Game | None:
    """One game. Gives the rematch, if there is to be one."""

    def offer(purpose: str, *command: str) -> None:
        terminal.write(f"{purpose}:\n  {one_line(shlex.join(['muggins', *command]))}")

    url, opening = options.url, game.view
    is_checkable = url and not opening.practice
    with closing(Sitting(client, game, terminal, options.pause)) as sitting:
        try:
            sitting.introduce()
            if is_checkable:
                terminal.write(
                    terminal.styled(one_line(f"Commitment {opening.commitment}"), dim=True)
                )
            if url and opening.code and opening.phase == "joining":
                invitation = f"The code is {one_line(opening.code)}. Others join with"
                offer(invitation, "play", "--url", url, "--join", opening.code)
            sitting.play()
            if is_checkable and game.view.deal_number:
                # A commitment that was first seen beside its seed proves nothing.
                noted = [] if opening.result else ["--commitment", str(opening.commitment)]
                noted += ["--entropy", sitting.entropy] if sitting.entropy else []
                address = f"{str(url).rstrip('/')}/v1/games/{game.id}"
                offer("To check the shuffle", "verify", address, *noted)
            return sitting.rematch()
        except (Leave, KeyboardInterrupt, MugginsError) as reason:
            if not isinstance(reason, Leave):
                terminal.write()
            if game.view.result is None and url:
                seat = ("--resume", game.id, "--token", str(game.token))
                offer("Your seat is kept. To go back to it", "play", "--url", url, *seat)
            elif game.view.result is None:
                terminal.write("You left the table. A game is kept only with --url.")
            raise
