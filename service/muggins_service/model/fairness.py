"""A worker does one thing at a time, so long work has to make way for other requests."""

import time

import gevent

_SLICE_SECONDS = 0.003
# Unlike a sleep of zero, this makes the worker look at its sockets before it comes back.
_PAUSE_SECONDS = 0.00001


class TimeSlice:
    def __init__(self) -> None:
        self._started = time.monotonic()

    def make_way(self) -> None:
        """Let others run, if this work has had the worker for long enough."""
        if time.monotonic() - self._started > _SLICE_SECONDS:
            gevent.sleep(_PAUSE_SECONDS)
            self._started = time.monotonic()
