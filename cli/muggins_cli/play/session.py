"""A run of `muggins play`: a series of games, and leaving."""

import shlex
import signal
from contextlib import closing

import click

from muggins_client import Client, Game, MugginsError, Problem

from ..connecting import connect
from ..statuses import INTERRUPTED
from ..terminal import Terminal, one_line
from .keyboard import Leave
from .options import PlayOptions
from .seating import take_seat
from .sitting import Sitting
from .watching import watch


def run_session(options: PlayOptions) -> int:
    """The exit status."""
    terminal = Terminal()
    on_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if options.url is None and terminal.is_live:
            terminal.paragraph("Setting up the table...", dim=True)
        with connect(options.url) as client:
            if options.watch is not None:
                watch(client, options, terminal)
                return 0
            game = take_seat(client, options, terminal)
            while game:
                game = _play(client, game, options, terminal)
    except Leave:
        pass
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        signal.signal(signal.SIGTERM, on_terminate)
    return 0


def _play(client: Client, game: Game, options: PlayOptions, terminal: Terminal) -> Game | None:
    """One game. Gives the rematch, if there is to be one."""

    def offer(purpose: str, *command: str) -> None:
        terminal.write(f"{purpose}:\n  {one_line(shlex.join(['muggins', *command]))}")

    def share(code: str) -> None:
        invitation = f"The code is {one_line(code)}. Others join with"
        offer(invitation, "play", "--url", str(url), "--join", code)

    url, opening = options.url, game.view
    is_checkable = url and not opening.practice
    with closing(Sitting(client, game, terminal, options.pause, share)) as sitting:
        try:
            sitting.introduce()
            if is_checkable:
                terminal.write(
                    terminal.styled(one_line(f"Commitment {opening.commitment}"), dim=True)
                )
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
            if isinstance(reason, Problem) and reason.code in ("unauthorized", "game_not_found"):
                raise click.ClickException(sitting.why_shut_out(reason)) from None
            is_seated = game.view.result is None and game.view.you is not None
            if is_seated and url:
                # A player's key opens the seat, and is never shown.
                token = () if client.key else ("--token", str(game.token))
                way_back = ("play", "--url", url, "--resume", game.id, *token)
                offer("Your seat is kept. To go back to it", *way_back)
            elif is_seated:
                terminal.write("You left the table. A game is kept only with --url.")
            raise
