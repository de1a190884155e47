"""Looking for one stranger at a time, while the bot's games go on."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import NamedTuple

import click

from muggins_client import Client, Game

from ..connecting import connect
from .hosted_bot import SWITCHES
from .options import HostOptions

# What a seek that names no clock gets. Naming another would leave the pool that most are in.
_USUAL_SECONDS = 120


class Paired(NamedTuple):
    game: Game


class Seek:
    def __init__(
        self, client: Client, options: HostOptions, report: Callable[[Paired | Exception], None]
    ) -> None:
        self._client, self._options, self._report = client, options, report
        self.is_open = False

    def open(self) -> None:
        self.is_open = True
        Thread(target=self._wait, daemon=True).start()

    def cancel(self) -> None:
        """For the end of the run: it closes the client, or the thread would only ask again."""
        self._client.close()
        with suppress(click.ClickException), connect(self._options.url) as client:
            client.key = self._client.key
            client.cancel_seek()

    def _wait(self) -> None:
        options = self._options
        is_slow = options.min_seconds > _USUAL_SECONDS
        try:
            game = self._client.seek(
                rules=next(iter(options.presets), None),
                rated=options.rated is not False,
                clock={"seconds": options.min_seconds} if is_slow else None,
                bots=options.bots,
                auto=SWITCHES,
            )
            assert game is not None
            self._report(Paired(game))
        except Exception as error:
            self._report(error)
