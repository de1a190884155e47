"""Runs a command for as long as its own standard input stays open, restarting it if it dies.

Its starter holds the other end of that pipe, so the command stops however the starter ends,
SIGKILL included. This file is run as a script, and imports only the standard library.
"""

import ctypes
import os
import select
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

_PR_SET_PDEATHSIG = 1


def start(command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Takes Popen's options. What they hand on, such as `pass_fds`, reaches the command."""
    return subprocess.Popen(
        [sys.executable, "-I", "-S", __file__, *command],
        stdin=subprocess.PIPE,
        # Out of the terminal's reach, so that after Ctrl-C the starter finishes its work first.
        start_new_session=True,
        **options,
    )


def confirm(keeper: "subprocess.Popen[bytes]") -> None:
    """Say that the command has started well. Until then, its failure ends the keeper too."""
    assert keeper.stdin is not None
    with suppress(BrokenPipeError):
        os.write(keeper.stdin.fileno(), b"\n")


def stop(keeper: "subprocess.Popen[bytes]") -> None:
    keeper.communicate()


def _keep(command: list[str]) -> int:
    # A signal to the whole service must not stop Redis before the workers have finished.
    signal.signal(signal.SIGTERM, lambda *_: None)
    starter = _Starter()
    while True:
        server = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, close_fds=False, preexec_fn=_die_with_keeper
        )
        while server.poll() is None:
            if starter.has_ended(0.1):
                _stop(server)
                return 0
        if starter.has_ended(0.2):
            return 0
        if not starter.has_confirmed and server.returncode > 0:
            return server.returncode


class _Starter:
    has_confirmed = False

    def has_ended(self, wait: float) -> bool:
        if not select.select([sys.stdin], [], [], wait)[0]:
            return False
        self.has_confirmed = bool(os.read(sys.stdin.fileno(), 1))
        return not self.has_confirmed


def _stop(server: "subprocess.Popen[bytes]") -> None:
    server.terminate()
    try:
        server.wait(10)
    except subprocess.TimeoutExpired:
        # Redis refuses to stop while its disk is full. Every acknowledged write is on disk.
        server.kill()


def _die_with_keeper() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


if __name__ == "__main__":
    sys.exit(_keep(sys.argv[1:]))
