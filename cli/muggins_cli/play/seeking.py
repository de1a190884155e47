"""Being paired with a stranger."""

from contextlib import suppress

import click

from muggins_client import Account, Client, Game, MugginsError
from muggins_service.common.names import fold_name

from ..me.signed_in import command_for
from ..terminal import Terminal, shown_name
from .options import PlayOptions


def check_seeker(account: Account | None, options: PlayOptions) -> None:
    """Before a visitor's account is made that would be of no use."""
    if options.rated and (account is None or account.kind == "visitor"):
        how = command_for("register", str(options.url), "NAME")
        raise click.ClickException(f"a rated game is for registered players; to register: {how}")
    is_another = account and options.name and fold_name(options.name) != fold_name(account.name)
    if account and is_another and (options.rated or options.key):
        raise click.UsageError(f"this seek is {shown_name(account.name)}'s, so drop --name")


def seek_opponent(
    client: Client, options: PlayOptions, auto: dict[str, bool] | None, terminal: Terminal
) -> Game | None:
    if not client.key:
        raise click.ClickException("--seek needs an account, and none could be made")
    terminal.paragraph("Looking for an opponent... Ctrl-C stops.", dim=True)
    try:
        return client.seek(
            rules=options.rules,
            rated=options.rated,
            clock={"seconds": options.clock} if options.clock else None,
            min_rating=options.min_rating,
            max_rating=options.max_rating,
            bots=options.bots or None,
            auto=auto,
        )
    except KeyboardInterrupt:
        terminal.write()
        # Left alone, it could still pair someone with an empty chair.
        with suppress(MugginsError):
            client.cancel_seek()
            terminal.write("You are no longer seeking.")
        raise
