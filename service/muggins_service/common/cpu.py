"""Yielding the CPU. A worker runs one request at a time, so long work must pause for the rest."""

import time

import gevent

_SLICE_SECONDS = 0.003
# Unlike a sleep of zero, this makes the worker look at its sockets before it comes back.
_PAUSE_SECONDS = 0.00001


class TimeSlice:
    def __init__(self) -> None:
        self._started = time.monotonic()

    def yield_if_due(self) -> None:
        """Let others run, if this work has had the worker for long enough."""
        if time.monotonic() - self._started > _SLICE_SECONDS:
            gevent.sleep(_PAUSE_SECONDS)
            self._started = time.monotonic()
