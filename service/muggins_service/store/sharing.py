"""Separate requests that are ready at once share a round trip, and Redis's write to disk."""

from collections.abc import Callable
from typing import Any

import gevent
from gevent.event import AsyncResult
from redis.exceptions import ConnectionError as Unreachable
from redis.exceptions import RedisError

RoundTrip = Callable[[list[bytes]], list[Any]]


class SharedTrips:
    def __init__(self) -> None:
        self._boarding: tuple[list[bytes], AsyncResult[Any]] | None = None

    def send(self, commands: list[bytes], round_trip: RoundTrip) -> list[Any]:
        """A reply or a RedisError for each packed command."""
        if self._boarding is None:
            return self._lead(commands.copy(), round_trip)[: len(commands)]
        aboard, replies = self._boarding
        first = len(aboard)
        aboard += commands
        shared: Any = replies.get()
        return list(shared[first : first + len(commands)])

    def _lead(self, aboard: list[bytes], round_trip: RoundTrip) -> list[Any]:
        replies: AsyncResult[Any] = AsyncResult()
        self._boarding, answers = (aboard, replies), None
        try:
            try:
                # This waits for no clock: only for the requests that can run now.
                gevent.sleep(0)
            finally:
                self._boarding = None
            answers = round_trip(aboard)
        except RedisError as error:
            answers = [error] * len(aboard)
        finally:
            # Whatever ends this request, the others must not wait for ever.
            replies.set(answers or [Unreachable("the round trip was cut off")] * len(aboard))
        return answers
