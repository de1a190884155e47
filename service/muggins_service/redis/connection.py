"""Talking to Redis: the same calls on every topology, and one error for every outage."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from hashlib import sha1
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from greenlet import getcurrent
from redis.crc import key_slot
from redis.exceptions import AskError, NoScriptError, RedisError, ResponseError

from ..common.problems import StoreUnavailable
from . import rights
from .nodes import REPLICA_WAIT_MS, Argument, Command, Words
from .together import Runner, run_together
from .topologies import TOPOLOGIES
from .urls import read_url

T = TypeVar("T")

# Every Redis key begins with this.
PREFIX = "muggins:"

# Replies that mean "not now". Any other error reply is a fault in a command of ours.
_TRANSIENT_ERRORS = (
    *("BUSY", "MISCONF", "NOREPLICAS", "MASTERDOWN", "OOM", "READONLY"),
    *("CLUSTERDOWN", "TRYAGAIN", "UNBLOCKED", "NOPERM"),
)
_SCAN_STEP = 1000


class Script:
    """A Lua file beside the module `neighbour`. Its opening comment lists keys and arguments."""

    def __init__(self, neighbour: str, name: str, *, even_when_full: bool = False) -> None:
        source = Path(neighbour).with_name(f"{name}.lua").read_bytes()
        if even_when_full:
            source = source.replace(b"#!lua", b"#!lua flags=allow-oom", 1)
        self.source = rights.all_or_nothing(source)
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


_SWAP = Script(__file__, "swap")


class Connection:
    def __init__(self, url: str, wait_for_replicas: int = 0) -> None:
        location = read_url(url)
        self._topology, self._replicas = TOPOLOGIES[location.kind](location), 0
        self.is_cluster = location.kind == "cluster"
        # The same sockets, but a reply comes only when that many replicas have the command's key.
        self.replicated = copy(self) if wait_for_replicas else self
        self.replicated._replicas = wait_for_replicas

    def call(self, *words: Argument) -> Any:
        """The reply to a command that has a key."""
        return _checked(self._send([Command(words, self._replicas)])[0])

    def _send(self, commands: list[Command]) -> list[Any]:
        task = getcurrent()
        return task.pause(commands) if isinstance(task, Runner) else self._pipeline(commands)

    def call_primaries(self, *words: Argument) -> list[Any]:
        """Each primary's reply to a command that has no key."""
        with _outages_as_unavailable():
            return [node.call(*words) for node in self._topology.primaries()]

    def denied_commands(self, *, as_a_write: bool = False) -> list[str]:
        """Those that the service needs, and that some primary won't let it send.

        With `as_a_write`, a primary that refuses writes refuses this too.
        """
        waits = self.replicated is not self
        answers = (
            self.call(*rights.question(key, waits_for_replicas=waits, as_a_write=as_a_write))
            for key in self._a_key_on_each_primary()
        )
        return sorted({name.decode() for answer in answers for name in answer})

    def _a_key_on_each_primary(self) -> list[str]:
        if not self.is_cluster:
            return [f"{PREFIX}any"]
        with _outages_as_unavailable():
            ranges = self._topology.primaries()[0].call("CLUSTER", "SLOTS")
        # Each primary's widest range comes last, and a key is found soonest in that.
        ranges.sort(key=lambda each: each[1] - each[0])
        widest = {tuple(primary[:2]): (first, last) for first, last, primary, *_ in ranges}
        return [_key_in_slots(first, last) for first, last in widest.values()]

    def has_enough_replicas(self) -> bool:
        wanted = self.replicated._replicas
        return not wanted or min(self.call_primaries("WAIT", wanted, REPLICA_WAIT_MS)) >= wanted

    def together(self, tasks: Sequence[Callable[[], T]]) -> list[T]:
        """Run the tasks side by side, with one pipeline for each server at each step."""
        return run_together(tasks, self._pipeline)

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
        # A cluster passes what is published on to all its nodes, so any will do.
        return random.choice(self._topology.primaries()).dedicated()

    def run(self, script: Script, keys: tuple[str, ...], *arguments: Argument) -> Any:
        try:
            return self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:
            # A restarted or newly promoted Redis has no scripts. EVAL runs this one and caches it.
            return self.call("EVAL", script.source, len(keys), *keys, *arguments)

    def run_escorted(
        self, escort: "Escort", script: Script, keys: tuple[str, ...], *arguments: Argument
    ) -> Any:
        """As `run`, with the escort's commands ahead of it in the same round trip."""
        if not escort.ahead:
            return self.run(script, keys, *arguments)
        rest = len(keys), *keys, *arguments
        commands = *escort.ahead, ("EVALSHA", script.sha, *rest)
        *ahead, reply = self._send([Command(words, self._replicas) for words in commands])
        escort.replies[:] = map(_checked, ahead)
        if isinstance(reply, NoScriptError):
            return self.call("EVAL", script.source, *rest)
        return _checked(reply)


class Escort(NamedTuple):
    """What goes with a script. None of it may do harm if the script then does nothing.

    A cluster takes none, since its nodes share no round trip and fail one by one.
    """

    ahead: list[Words]
    # Channels for the script itself to publish on, so that no write is made without its wake-up.
    wakes: list[str]
    # Filled in with the replies to `ahead`.
    replies: list[Any]


class Store:
    """One feature's Redis keys and the commands on them. Get one from `Service.store`.

    Send a write that must outlast a failover over `_replicated`. If too few replicas confirm it the
    client gets 503, though the write stays on the primary. The client's retry then finds it there,
    so the read that answers a retry must be confirmed too.
    """

    def __init__(self, connection: Connection) -> None:
        self._redis, self._replicated = connection, connection.replicated


def _checked(reply: Any) -> Any:
    if isinstance(reply, RedisError):
        with _outages_as_unavailable():
            raise reply
    return reply


@lru_cache
def _key_in_slots(first: int, last: int) -> str:
    keys = (f"{PREFIX}any:{number}" for number in count())
    return next(key for key in keys if first <= key_slot(key.encode()) <= last)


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
    return not isinstance(error, ResponseError) or error.status_code in _TRANSIENT_ERRORS
