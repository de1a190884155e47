"""What `muggins play` waits for: a line from the player, or news of the other seats."""

import os
import select
import sys
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader
from threading import Thread
from typing import cast

from muggins_client import Client, Game, View

from ..terminal import Terminal, one_line
from ..text_files import ENCODING

Condition = Callable[[View], bool]
QUIT = ("quit", "exit")


class Leave(Exception):
    """The player typed quit, gave up the seat, or has no more to type."""


class Watcher:
    """Follows a game's stream in a thread, so that waiting doesn't shut out the keyboard."""

    def __init__(self, client: Client, game: Game) -> None:
        self._view, self.has_ended = game.view, False
        # The `seq` of the latest phrase that was not muted.
        self.heard = 0
        self._failure: Exception | None = None
        self._wakeup_reader, self._wakeup_writer = os.pipe()
        Thread(target=self._follow, args=(client, game.view, game.token), daemon=True).start()

    def wait(self, until: Condition, keyboard: BufferedReader | None = None) -> bool:
        """True once the game meets the condition or its stream is over; False for a typed line."""
        while not (until(self._view) or self.has_ended):
            sources = (
                [self._wakeup_reader]
                if keyboard is None
                else [self._wakeup_reader, keyboard.fileno()]
            )
            if self._wakeup_reader not in select.select(sources, [], [])[0]:
                return False
            self.has_ended = not os.read(self._wakeup_reader, 4096)
        if self.has_ended and self._failure:
            raise self._failure
        return True

    def close(self) -> None:
        os.close(self._wakeup_reader)

    def _follow(self, client: Client, view: View, token: str | None) -> None:
        try:
            for update in client.game(view.id, token).stream(after=view.seq):
                self.heard = max([self.heard, *(x.seq for x in update.events if x.phrase)])
                self._view = update.game
                os.write(self._wakeup_writer, b".")
        except Exception as failure:
            self._failure = failure
        finally:
            os.close(self._wakeup_writer)


class Keyboard:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._input = cast(BufferedReader, sys.stdin.buffer) if sys.stdin else None
        self.is_live = self._input is not None and self._input.isatty()

    def ask(
        self, prompt: str, watcher: Watcher | None = None, unless: Condition = lambda view: False
    ) -> str | None:
        """A line, or None if the game came to meet `unless` while a person was thinking."""
        # A line that was typed ahead was echoed somewhere above, and leaves the prompt bare.
        will_show = self.is_live and self._terminal.is_live and not self._has_line()
        self._terminal.write(self._terminal.styled(f"{prompt}> ", bold=True), end="")
        if watcher and self.is_live and watcher.wait(unless, self._input):
            self._terminal.write()
            return None
        line = self._read()
        if not will_show:
            self._terminal.write(line)
        return line

    def wait(self, watcher: Watcher, until: Condition, urgent: bytes = b"") -> str | None:
        """None, or what a person typed first.

        A script's lines are kept for its next decision, unless the next line is the `urgent` one.
        """
        if watcher.wait(until, self._input):
            return None
        ahead = self._input.peek(1) if self._input and not self.is_live else b""
        if not ahead or (urgent and ahead.partition(b"\n")[0].strip().lower() == urgent):
            return self._read()
        watcher.wait(until)
        return None

    def _has_line(self) -> bool:
        return bool(select.select([sys.stdin], [], [], 0)[0])

    def _read(self) -> str:
        typed = b""
        with suppress(OSError):
            # A terminal gives one line to each read, so none is left where select can't see it.
            typed = self._input.readline() if self._input else b""
        if not typed:
            self._terminal.write()
            raise Leave
        encoding = sys.stdin.encoding if self.is_live else ENCODING
        return one_line(typed.decode(encoding, "replace").strip())
