"""Requests that reach Redis at the same moment share one pipeline, and so one write to disk."""

from collections.abc import Callable
from typing import Any

import gevent
from gevent.event import AsyncResult
from redis.exceptions import ConnectionError as Unreachable
from redis.exceptions import RedisError

RoundTrip = Callable[[list[bytes]], list[Any]]


class SharedPipeline:
    def __init__(self) -> None:
        self._gathering: tuple[list[bytes], AsyncResult[Any]] | None = None

    def send(self, commands: list[bytes], round_trip: RoundTrip) -> list[Any]:
        """A reply or a RedisError for each packed command."""
        if self._gathering is None:
            return self._gather_and_send(commands.copy(), round_trip)[: len(commands)]
        gathered, replies = self._gathering
        first = len(gathered)
        gathered += commands
        shared: Any = replies.get()
        return list(shared[first : first + len(commands)])

    def _gather_and_send(self, gathered: list[bytes], round_trip: RoundTrip) -> list[Any]:
        replies: AsyncResult[Any] = AsyncResult()
        self._gathering, answers = (gathered, replies), None
        try:
            try:
                # Every request that is ready to run gets a turn, and may add its commands.
                gevent.sleep(0)
            finally:
                self._gathering = None
            answers = round_trip(gathered)
        except RedisError as error:
            answers = [error] * len(gathered)
        finally:
            # Whatever ends this request, the others must not wait for ever.
            replies.set(answers or [Unreachable("the round trip was cut off")] * len(gathered))
        return answers
