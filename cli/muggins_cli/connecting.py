"""Reaching a service: the one at --url, or a private one that lasts as long as the command."""

import os
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import STDOUT

import click

from muggins_client import Client, MugginsError

from .terminal import printable

_FIRST_CONTACT_SECONDS = 3


@contextmanager
def connect(url: str | None, *, workers: int = 1) -> Iterator[Client]:
    """The client's errors leave as one line and exit status 1."""
    api_key = os.environ.get("MUGGINS_API_KEY") if url else None
    with ExitStack() as stack:
        try:
            if url is None:
                url = stack.enter_context(_private_service(workers))
            else:
                # A wrong address should be told at once; later outages are waited out.
                with _client(url, _FIRST_CONTACT_SECONDS) as probe:
                    probe.wait_until_ready()
            yield (client := _keyed_client(url, api_key))
            # Not after Ctrl-C, which can leave httpx's pool locked: closing would wait for ever.
            client.close()
        except MugginsError as error:
            raise click.ClickException(printable(str(error))) from None


def _client(url: str, patience: float) -> Client:
    try:
        return Client(url, patience=patience)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--url") from None


def _keyed_client(url: str, api_key: str | None) -> Client:
    try:
        return Client(url, api_key=api_key)
    except ValueError as error:
        raise click.UsageError(f"MUGGINS_API_KEY can't be used: {error}") from None


@contextmanager
def _private_service(workers: int) -> Iterator[str]:
    from muggins_service.server import keeper, ports

    environment = {
        name: text for name, text in os.environ.items() if not name.startswith("MUGGINS_")
    }
    # The port is chosen here, so that a service which the keeper restarts keeps its address.
    with tempfile.TemporaryDirectory(prefix="muggins-") as folder, ports.reserved_port() as port:
        log = Path(folder) / "service.log"
        command = [sys.executable, "-P", "-m", "muggins_cli", "serve", "--port", str(port)]
        with log.open("w") as output:
            service = keeper.start(
                [*command, "--workers", str(workers), "--data-dir", folder],
                env=environment | {"MUGGINS_RATE_LIMITS": "off", "MUGGINS_ACCESS_LOG": "off"},
                stdout=output,
                stderr=STDOUT,
            )
        # A bot's forked workers would hold the keeper's pipe open, and so keep the service alive.
        assert service.stdin is not None
        os.register_at_fork(after_in_child=service.stdin.close)
        try:
            while not (found := re.search(r"listening on (\S+)\n", log.read_text())):
                if service.poll() is not None:
                    raise click.ClickException(f"can't start a service: {log.read_text().strip()}")
                time.sleep(0.02)
            keeper.confirm(service)
            yield found[1]
        finally:
            keeper.stop(service)
