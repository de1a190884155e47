"""A process that is written a line and answers with one, and that never outlives this one."""

import os
import select
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Any

_LONGEST_LINE = 1 << 16
_LOOK_SECONDS = 0.1
# How long a process has to exit when its input ends, and its children to answer when it has exited.
_GRACE_SECONDS = 1
# It waits for its input to end, as it does however this process dies, and then kills a group.
_WATCHDOG = 'read -r _; kill -s KILL -- "-$0"'


class BadBot(Exception):
    """The bot can't be started, or has failed to give a move."""


class LineProcess:
    def __init__(self, words: Sequence[str], *, on_own_pipes: bool, **options: Any) -> None:
        """With `on_own_pipes` their numbers are added to its arguments, and it prints as it likes.

        Otherwise they are its standard input and output. Raises OSError if it can't be run.
        """
        (its_input, self._input), (self._output, its_output) = os.pipe(), os.pipe()
        if on_own_pipes:
            words = [*words, str(its_input), str(its_output)]
            options |= {"pass_fds": (its_input, its_output), "stdout": 2}
        else:
            options |= {"stdin": its_input, "stdout": its_output}
        try:
            # In a session of its own, so that Ctrl-C reaches only the command.
            self._process = subprocess.Popen(words, start_new_session=True, **options)
        finally:
            os.close(its_input)
            os.close(its_output)
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, str(self._process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        os.set_blocking(self._input, False)
        self._unread = b""
        # Once a line is overdue, a later one could be the answer to either question.
        self.is_broken = False

    def exchange(self, line: bytes, seconds: float) -> bytes:
        """The next line that isn't blank. A limit of 0 seconds is none."""
        if self.is_broken:
            raise BadBot("it has stopped")
        self.is_broken, has_exited = True, False
        deadline = time.monotonic() + (seconds or inf)
        unsent = self._send(line)
        while (answer := self._take_line()) is None:
            if (left := deadline - time.monotonic()) <= 0:
                late = f"it gave no move in {seconds:g} s"
                raise BadBot(late if self._process.poll() is None else self._exit_in_words())
            sending = [self._input] if unsent else []
            readable, writable, _ = select.select(
                [self._output], sending, [], min(left, _LOOK_SECONDS)
            )
            if writable:
                unsent = self._send(unsent)
            if readable:
                self._receive()
            elif not has_exited and (has_exited := self._process.poll() is not None):
                # A child of its own holds the pipe open, so the pipe's end will never tell.
                deadline = min(deadline, time.monotonic() + _GRACE_SECONDS)
        self.is_broken = False
        return answer

    def stop(self, seconds: float = _GRACE_SECONDS) -> None:
        """The end of its input is its cue to exit. Then it is killed, with all that it started."""
        os.close(self._input)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE_SECONDS if self.is_broken else seconds)
        finally:
            self._watchdog.communicate()
            self._process.wait()
            os.close(self._output)

    def _send(self, unsent: bytes) -> bytes:
        try:
            return unsent[os.write(self._input, unsent) :]
        except BlockingIOError:
            return unsent
        except BrokenPipeError:
            return b""

    def _receive(self) -> None:
        received = os.read(self._output, _LONGEST_LINE)
        if not (received or self._unread.strip()):
            raise BadBot(self._exit_in_words())
        # A last line needs no newline.
        self._unread += received or b"\n"

    def _take_line(self) -> bytes | None:
        line, newline, rest = self._unread.lstrip().partition(b"\n")
        if not newline and len(line) < _LONGEST_LINE:
            self._unread = line
            return None
        self._unread = rest
        return line

    def _exit_in_words(self) -> str:
        try:
            status = self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return "it closed its output"
        if status < 0:
            return f"it was killed by signal {-status} ({signal.strsignal(-status)})"
        return f"it exited with status {status}"
