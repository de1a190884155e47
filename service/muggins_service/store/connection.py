"""Talking to Redis: the same calls on every topology, and one error for every outage."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from hashlib import sha1
from importlib.resources import files
from typing import Any, TypeVar

from greenlet import getcurrent
from redis.exceptions import AskError, NoScriptError, RedisError, ResponseError

from ..model.problems import Problem
from .nodes import Argument, Command
from .together import Runner, run_together
from .topologies import topology_at

__all__ = ["Argument", "Connection", "Script", "StoreUnavailable"]

T = TypeVar("T")

# Replies that mean "not now". Any other error reply is a fault in a command of ours.
_PASSING_ERRORS = (
    *("BUSY", "MISCONF", "NOREPLICAS", "MASTERDOWN", "OOM", "READONLY"),
    *("CLUSTERDOWN", "TRYAGAIN", "UNBLOCKED"),
)
_SCAN_STEP = 1000


class StoreUnavailable(Problem):
    """`cause` is for the operator; clients are told only to try again."""

    def __init__(self, cause: str) -> None:
        super().__init__("unavailable", "The store is away; try again in a moment", retry_after=1)
        self.cause = cause


class Script:
    """A file of `lua/`, whose opening comment documents its keys and arguments."""

    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / "lua" / f"{name}.lua").read_bytes()
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


_SWAP = Script("swap")


class Connection:
    def __init__(self, url: str) -> None:
        self._topology = topology_at(url)
        self._replicas = 0

    def confirmed_by(self, replicas: int) -> "Connection":
        """The same connections, answering only once that many replicas have the key as it is."""
        if not replicas:
            return self
        confirmed = copy(self)
        confirmed._replicas = replicas
        return confirmed

    def call(self, *words: Argument) -> Any:
        """The reply to a command that has a key."""
        command, job = Command(words, self._replicas), getcurrent()
        reply = job.pause(command) if isinstance(job, Runner) else self._pipeline([command])[0]
        if isinstance(reply, RedisError):
            with _outages_as_unavailable():
                raise reply
        return reply

    def call_primaries(self, *words: Argument) -> list[Any]:
        """Each primary's reply to a command that has no key."""
        with _outages_as_unavailable():
            return [node.call(*words) for node in self._topology.primaries()]

    def together(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        """Run the jobs side by side, with one pipeline for each server at each step."""
        return run_together(jobs, self._pipeline)

    def _pipeline(self, commands: list[Command]) -> list[Any]:
        try:
            return self._topology.send(commands)
        except RedisError as error:
            return [error] * len(commands)

    def swap(self, key: str, expected: bytes, replacement: bytes) -> bool:
        """Replace a string only if it is as expected. Empty bytes stand for no key."""
        return bool(self.run(_SWAP, (key,), expected, replacement))

    def keys(self, pattern: str) -> Iterator[bytes]:
        """The keys that match, on every primary. As with SCAN, one may come more than once."""
        with _outages_as_unavailable():
            for node in self._topology.primaries():
                cursor = None
                while cursor != b"0":
                    step = ("SCAN", cursor or 0, "MATCH", pattern, "COUNT", _SCAN_STEP)
                    cursor, found = node.call(*step)
                    yield from found

    def dedicated(self) -> Any:
        """A redis-py connection outside the pool, not yet open, for pub/sub."""
        return self._topology.dedicated()

    def run(self, script: Script, keys: tuple[str, ...], *arguments: Argument) -> Any:
        try:
            return self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:
            # A restarted or newly promoted Redis has no scripts. EVAL runs this one and caches it.
            return self.call("EVAL", script.source, len(keys), *keys, *arguments)


@contextmanager
def _outages_as_unavailable() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        if _is_outage(error):
            raise StoreUnavailable(str(error)) from error
        raise


def _is_outage(error: RedisError) -> bool:
    if isinstance(error, AskError):
        return True  # The cluster's nodes don't agree yet on who has the slot.
    return not isinstance(error, ResponseError) or error.status_code in _PASSING_ERRORS
