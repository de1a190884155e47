"""Talking to Redis: bounded waits, no hidden retries, and one error for every outage."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any, TypeAlias, TypeVar

import redis
from greenlet import getcurrent, greenlet
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError, ResponseError
from redis.retry import Retry

from ..model.fairness import TimeSlice
from ..model.problems import Problem

Argument: TypeAlias = str | bytes | int | float

T = TypeVar("T")

TIMEOUT_SECONDS = 2
_MAX_CONNECTIONS = 64
# Replies that mean "not now". Any other error reply is a fault in a command of ours.
_PASSING_ERRORS = ("BUSY", "MISCONF", "NOREPLICAS", "MASTERDOWN", "OOM", "READONLY")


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


class _Task(greenlet):
    def send(self, command: tuple[Argument, ...]) -> Any:
        assert self.parent is not None
        return self.parent.switch(command)


class Connection:
    def __init__(self, url: str) -> None:
        pool = redis.BlockingConnectionPool.from_url(
            url,
            max_connections=_MAX_CONNECTIONS,
            timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            # A command whose reply was lost may have run, so sending it again could move twice.
            # The client gets a 503, and its own retry is made safe by its Idempotency-Key.
            retry=Retry(NoBackoff(), 0),
            protocol=2,
        )
        self._client: Any = redis.Redis(connection_pool=pool)

    def call(self, *command: Argument) -> Any:
        try:
            task = getcurrent()
            if not isinstance(task, _Task):
                return self._client.execute_command(*command)
            reply = task.send(command)
            if isinstance(reply, RedisError):
                raise reply
            return reply
        except RedisError as error:
            if _is_outage(error):
                raise StoreUnavailable(str(error)) from error
            raise

    def together(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        """Run the jobs side by side, so that their commands share round trips.

        Each job runs until it needs Redis. When all do, their commands go out as one pipeline.
        A job is therefore ordinary code, and the same that serves a single request.
        """
        tasks = [_Task(job) for job in jobs]
        results: dict[_Task, Any] = {}
        replies: dict[_Task, Any] = dict.fromkeys(tasks)
        time_slice = TimeSlice()
        while replies:
            commands: dict[_Task, Any] = {}
            for task, reply in replies.items():
                handed_back = task.switch(reply) if task else task.switch()
                (results if task.dead else commands)[task] = handed_back
                time_slice.make_way()
            replies = dict(zip(commands, self._pipeline(list(commands.values())), strict=True))
        return [results[task] for task in tasks]

    def _pipeline(self, commands: list[tuple[Argument, ...]]) -> list[Any]:
        pipeline = self._client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        try:
            return list(pipeline.execute(raise_on_error=False))
        except RedisError as error:
            return [error] * len(commands)

    def swap(self, key: str, expected: bytes, replacement: bytes) -> bool:
        """Replace a string only if it is as expected. Empty bytes stand for no key."""
        return bool(self.run(_SWAP, (key,), expected, replacement))

    def keys(self, pattern: str) -> Iterator[bytes]:
        """The keys that match, on every primary. As with SCAN, one may come more than once."""
        cursor = 0
        while True:
            cursor, found = self.call("SCAN", cursor, "MATCH", pattern, "COUNT", 1000)
            yield from found
            if not cursor:
                return

    def dedicated(self) -> Any:
        """A redis-py connection outside the pool, not yet open, for pub/sub."""
        pool = self._client.connection_pool
        return pool.connection_class(**pool.connection_kwargs)

    def run(self, script: Script, keys: tuple[str, ...], *arguments: Argument) -> Any:
        try:
            return self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:
            # Redis forgets scripts when it restarts. EVAL runs this one and caches it again.
            return self.call("EVAL", script.source, len(keys), *keys, *arguments)


def _is_outage(error: RedisError) -> bool:
    if isinstance(error, ResponseError):
        return error.status_code in _PASSING_ERRORS
    return not isinstance(error, redis.DataError)
