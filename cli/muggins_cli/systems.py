"""Saying so in one line when a command can't run on this system."""

from importlib.util import find_spec

import click


def need_unix(command: str) -> None:
    """For what forks, locks files, sets alarms or selects on a terminal."""
    if find_spec("fcntl") is None:
        raise click.ClickException(f"muggins {command} needs Linux or macOS; on Windows, use WSL")
