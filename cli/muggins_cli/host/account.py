"""The bot's account. Its key is kept in the user's configuration folder, by service and name."""

import os
import re
import time
from hashlib import sha256
from pathlib import Path

import click
from platformdirs import user_config_path

from muggins_client import Account, Client, Problem
from muggins_service.common.names import fold_name

from ..terminal import printable
from .options import HostOptions


def sign_in(client: Client, options: HostOptions) -> Account:
    if options.key:
        client.key = options.key
        account = client.me()
    else:
        account = _kept_or_new(client, options.url, options.name or _name_for(options.bot))
    if account.kind != "bot":
        raise click.UsageError("that key is not a bot's; people must be able to see that it is one")
    return account


def _name_for(bot: str) -> str:
    """`mybot`, for `bots/mybot.py:choose` or `node mybot.mjs`."""
    return Path(re.sub(r":\w+$", "", bot.split()[-1])).stem


def _kept_or_new(client: Client, url: str, name: str) -> Account:
    whose = sha256(f"{url.rstrip('/')}\n{fold_name(name)}".encode()).hexdigest()[:16]
    path = user_config_path("muggins") / f"bot-{whose}.key"
    try:
        if path.exists():
            client.key = path.read_text("utf-8-sig").strip()
            if account := _known(client):
                return account
        # Before registering, since a key that can't be kept would lose the name for good.
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path.with_suffix(".new"), os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with os.fdopen(descriptor, "w") as file:
            file.write(_register(client, name) + "\n")
        if path.exists():
            # The service may have been run on another store by mistake.
            path.replace(path.with_suffix(f".{time.time_ns()}.old"))
        path.with_suffix(".new").replace(path)
    except (OSError, ValueError) as error:
        raise click.ClickException(printable(f"can't use the key in {path}: {error}")) from None
    click.echo(printable(f"Registered {name}. Its key is in {path}."), err=True)
    return client.me()


def _known(client: Client) -> Account | None:
    """None if the service has forgotten the account."""
    try:
        return client.me()
    except Problem as problem:
        if problem.code != "unauthorized":
            raise
    return None


def _register(client: Client, name: str) -> str:
    try:
        return client.register(name, kind="bot")
    except Problem as problem:
        if problem.code not in ("name_taken", "invalid_request"):
            raise
        advice = "choose another with --name, or give its --key"
        raise click.UsageError(printable(f"can't register {name}: {problem}; {advice}")) from None
