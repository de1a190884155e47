"""Who sits down: the account of a key, a guest at home, or away a visitor."""

import click

from muggins_client import Account, Client, Problem
from muggins_service.common.names import fold_name

from ..key_files import KeyFile, KeyFileError
from ..me.signed_in import DEVICE, account_of_variable, command_for, own_key_file
from ..options import KEY_VARIABLE
from ..systems import login_name
from ..terminal import Terminal, shown_name
from .options import PlayOptions


def own_account(client: Client, options: PlayOptions, terminal: Terminal) -> Account | None:
    """That of the variable's key, or else of the kept one. The client is given the key."""
    if options.key:
        account = account_of_variable(client, options.key)
        if account.kind == "app":
            raise click.UsageError(f"{KEY_VARIABLE} is an app's key, and an app has no seat")
        return account
    if not options.url or not (kept := own_key_file(options.url)).exists():
        return None
    if found := kept.open_account(client):
        return found
    advice = f"to sign in again: {command_for('sign-in', options.url)}"
    if options.resume or options.lists_games:
        raise click.ClickException(f"you have been signed out; {advice}")
    terminal.paragraph(f"You have been signed out; {advice}")
    return None


def name_to_sit_as(
    client: Client, account: Account | None, options: PlayOptions, terminal: Terminal
) -> tuple[str, bool]:
    """And whether `client.key`, which this sets, is one that a later run will find by itself."""
    name = options.name or (account.name if account else login_name())
    if options.key or not options.url:
        return name, True
    is_own = account is not None and fold_name(name) == fold_name(account.name)
    if account and is_own and account.kind != "visitor":
        return name, True
    if not (options.seek or _needs_an_account(client)):
        # At home a name has one record on every device, which a visitor's key would split.
        client.key = None
    elif not is_own:
        # Someone else at the same keyboard has results of their own.
        other = KeyFile("player", options.url, fold_name(name))
        is_other = account is not None or (options.name is not None and other.exists())
        kept = other if is_other else own_key_file(options.url)
        if not kept.open_account(client):
            _make_visitor(client, kept, name, terminal)
            if client.key and not is_other:
                terminal.paragraph(f"To see them: {command_for('show', options.url)}")
        return name, not is_other
    return name, True


def _needs_an_account(client: Client) -> bool:
    try:
        service = client.service()
    except Problem as problem:
        if problem.code != "not_found":
            raise
        return False  # An earlier release, where a name had results anywhere.
    return service.database and not service.home


def _make_visitor(client: Client, kept: KeyFile, name: str, terminal: Terminal) -> None:
    try:
        kept.keep(lambda: client.register(name, kind="visitor", device=DEVICE))
    except (KeyFileError, Problem) as error:
        if isinstance(error, Problem) and error.status == 422:
            raise
        client.key = None
        terminal.paragraph(f"This game's result won't be kept: {error}")
    else:
        terminal.paragraph(f"{shown_name(name)}'s results here go with the key in {kept.path}.")
