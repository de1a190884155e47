"""Talking to Redis: bounded waits, no hidden retries, and one error for every outage."""

from hashlib import sha1
from importlib.resources import files
from typing import Any, TypeAlias

import redis
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError, ResponseError
from redis.retry import Retry

from ..model.problems import Problem

Argument: TypeAlias = str | bytes | int | float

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
            return self._client.execute_command(*command)
        except RedisError as error:
            if _is_outage(error):
                raise StoreUnavailable(str(error)) from error
            raise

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
