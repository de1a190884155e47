"""One Redis server: bounded waits, no hidden retries, and the wait for its replicas."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any, NamedTuple, TypeAlias

import redis
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError
from redis.retry import Retry

Argument: TypeAlias = str | bytes | int | float

TIMEOUT_SECONDS = 2
_MAX_CONNECTIONS = 64
# Less than the socket's timeout, so that slow replicas don't cost a connection.
_REPLICA_WAIT_MS = 1000
_TOUCH = (files(__package__) / "lua" / "touch.lua").read_bytes()


class NotReplicated(RedisError):
    """The command ran, but a failover could still undo it."""


class Command(NamedTuple):
    words: tuple[Argument, ...]
    # How many replicas must have its key, as the command left it, before the reply is believed.
    replicas: int = 0
    # Sent on by a cluster node that is handing the key's slot over.
    asking: bool = False

    @property
    def key(self) -> Argument | None:
        """The first, if it has any."""
        if self.words[0] in ("EVAL", "EVALSHA"):
            return self.words[3] if self.words[2] else None
        return self.words[1] if len(self.words) > 1 else None


class Node:
    def __init__(self, options: dict[str, Any], timeout: float = TIMEOUT_SECONDS) -> None:
        defaults = {
            "max_connections": _MAX_CONNECTIONS,
            "timeout": timeout,
            "socket_timeout": timeout,
            "socket_connect_timeout": timeout,
        }
        # A command whose reply was lost may have run, so sending it again could move twice.
        # The client gets a 503, and its own retry is made safe by its Idempotency-Key.
        fixed = {"retry": Retry(NoBackoff(), 0), "protocol": 2, "decode_responses": False}
        self._pool: Any = redis.BlockingConnectionPool(**(defaults | options | fixed))
        self._client: Any = redis.Redis(connection_pool=self._pool)

    def call(self, *words: Argument) -> Any:
        return self._client.execute_command(*words)

    def send(self, commands: Sequence[Command]) -> list[Any]:
        """A reply or a RedisError for each, from one round trip on one connection."""
        try:
            if len(commands) == 1 and not (commands[0].replicas or commands[0].asking):
                return [self.call(*commands[0].words)]
            return self._pipeline(commands)
        except RedisError as error:
            return [error] * len(commands)

    def dedicated(self) -> Any:
        return self._pool.connection_class(**self._pool.connection_kwargs)

    def _pipeline(self, commands: Sequence[Command]) -> list[Any]:
        pipeline = self._client.pipeline(transaction=False)

        def queue(words: tuple[Argument, ...], asking: bool) -> int:
            if asking:
                pipeline.execute_command("ASKING")
            pipeline.execute_command(*words)
            return len(pipeline) - 1

        places, touches = [], {}
        for index, command in enumerate(commands):
            places.append(queue(command.words, command.asking))
            if command.replicas and command.key is not None:
                touches[index] = queue(("EVAL", _TOUCH, 1, command.key), command.asking)
        if touches:
            most = max(command.replicas for command in commands)
            pipeline.execute_command("WAIT", most, _REPLICA_WAIT_MS)

        answers = pipeline.execute(raise_on_error=False)
        replies = [answers[place] for place in places]
        for index, place in touches.items():
            doubt = _doubt(answers[place], answers[-1], commands[index].replicas)
            if doubt and not isinstance(replies[index], ResponseError):
                replies[index] = NotReplicated(doubt)
        return replies


def _doubt(touched: Any, confirmed: Any, wanted: int) -> str | None:
    for answer in (touched, confirmed):
        if isinstance(answer, RedisError):
            return f"the replicas could not be asked to confirm a write: {answer}"
    return f"{confirmed} of {wanted} replicas confirmed a write" if confirmed < wanted else None
