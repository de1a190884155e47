"""The bots of a match: the service's own, Python functions, and programs that speak JSON lines."""

import importlib
import importlib.util
import os
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from .._answers.games import PlayerView

_FUNCTION = re.compile(r"([\w.]+|\S.*\.py):(\w+)")
_LONGEST_LINE = 1 << 16
_bot_folders: list[Path] = []


class Contender(NamedTuple):
    name: str
    # None for a house bot, which the service moves for.
    choose: Callable[[PlayerView], Any] | None


class BadBot(Exception):
    """The bot can't be started, or can't be understood."""


class TimeIsUp(BaseException):
    """Not an Exception, so that a bot's own `except Exception` doesn't swallow it."""


@contextmanager
def local_contender(spec: str) -> Iterator[Contender]:
    """`module:function`, `file.py:function`, or a command line."""
    if found := _FUNCTION.fullmatch(spec):
        yield Contender(spec, _load_function(*found.groups()))
        return
    program = _Program(spec)
    try:
        yield Contender(spec, program.choose)
    finally:
        program.stop()


@contextmanager
def time_limits() -> Iterator[None]:
    """Within this, `within` can interrupt a bot. For the main thread only."""

    def ring(*_: object) -> None:
        raise TimeIsUp

    before = signal.signal(signal.SIGALRM, ring)
    try:
        yield
    finally:
        signal.signal(signal.SIGALRM, before)


def within(seconds: float, choose: Callable[[PlayerView], Any], view: PlayerView) -> Any:
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        return choose(view)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _load_function(where: str, name: str) -> Callable[[PlayerView], Any]:
    is_file = where.endswith(".py")
    # As `python file.py` and `python -m module` would, so that the bot finds its neighbours.
    folder = Path(where).resolve().parent if is_file else Path.cwd()
    _forget_namesakes(folder)
    _bot_folders.append(folder)
    sys.path.insert(0, str(folder))
    try:
        module = _import_file(Path(where)) if is_file else importlib.import_module(where)
    except (Exception, SystemExit) as error:
        raise BadBot(f"can't import {where}: {type(error).__name__}: {error}") from error
    function: Callable[[PlayerView], Any] | None = getattr(module, name, None)
    if not callable(function):
        raise BadBot(f"{where} has no function named {name}")
    return function


def _forget_namesakes(folder: Path) -> None:
    """So that new/bot.py imports new/helpers.py, although old/bot.py has imported its own."""
    for other in set(_bot_folders) - {folder}:
        for name, module in list(sys.modules.items()):
            file = Path(getattr(module, "__file__", None) or "")
            top = name.partition(".")[0]
            is_others = file == other / f"{top}.py" or file.is_relative_to(other / top)
            if is_others and ((folder / f"{top}.py").exists() or (folder / top).is_dir()):
                del sys.modules[name]


def _import_file(path: Path) -> Any:
    # Under a name of its own, since two contenders may both be called bot.py.
    name = f"muggins_bot_{len(sys.modules)}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    assert spec.loader is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class _Program:
    """Is written a view and answers with a move, a line each. Its standard error is ours."""

    def __init__(self, command: str) -> None:
        try:
            words = shlex.split(command) or [""]
            # In a session of its own, so that Ctrl-C reaches only the runner.
            self._process = subprocess.Popen(
                words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise BadBot(
                f"{command!r} is not a house bot or a module:function, and can't be run: {why}"
            ) from None

    def choose(self, view: PlayerView) -> Any:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None
        assert stdout is not None
        with suppress(BrokenPipeError):
            # Past the buffer, which would block `stop` if the program had stopped reading.
            unsent = msgspec.json.encode(view) + b"\n"
            while unsent:
                unsent = unsent[os.write(stdin.fileno(), unsent) :]
        while (line := stdout.readline(_LONGEST_LINE)).isspace():
            pass
        if not line:
            raise BadBot(f"it exited with status {self._process.wait()}")
        try:
            return msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"))
        except (msgspec.DecodeError, UnicodeError):
            written = line[:200].decode(errors="replace").rstrip()
            raise BadBot(
                f"it wrote {written!r}, which is not JSON; print anything else to standard error"
            ) from None

    def stop(self) -> None:
        """The end of its input is its cue to exit; it has a second to take it."""
        assert self._process.stdin is not None
        with suppress(subprocess.TimeoutExpired, OSError):
            self._process.stdin.close()
            self._process.wait(1)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
