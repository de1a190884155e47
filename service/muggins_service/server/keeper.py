"""Runs a command for as long as its own standard input stays open, restarting it if it dies.

Its starter holds the other end of that pipe, so the command stops however the starter ends,
SIGKILL included. This file is run as a script, and imports only the standard library.
"""

import ctypes
import select
import signal
import subprocess
import sys
import time
from typing import Any

_PR_SET_PDEATHSIG = 1
# A server that dies sooner than this is failing to start, and would only fail again.
_SETTLED_SECONDS = 1.0


def start(command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Takes Popen's options. What they hand on, such as `pass_fds`, reaches the command."""
    return subprocess.Popen(
        [sys.executable, "-I", "-S", __file__, *command],
        stdin=subprocess.PIPE,
        # Out of the terminal's reach, so that after Ctrl-C the starter finishes its work first.
        start_new_session=True,
        **options,
    )


def stop(keeper: "subprocess.Popen[bytes]") -> None:
    keeper.communicate()


def _keep(command: list[str]) -> int:
    # A signal to the whole service must not stop Redis before the workers have finished.
    signal.signal(signal.SIGTERM, lambda *_: None)
    has_run = False
    while True:
        started = time.monotonic()
        server = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, close_fds=False, preexec_fn=_die_with_keeper
        )
        while server.poll() is None:
            if _starter_has_ended(0.1):
                _stop(server)
                return 0
        has_run = has_run or time.monotonic() - started > _SETTLED_SECONDS
        if not has_run and server.returncode > 0:
            return server.returncode
        if _starter_has_ended(0.2):
            return 0


def _starter_has_ended(wait: float) -> bool:
    return bool(select.select([sys.stdin], [], [], wait)[0])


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
