"""Sharing a worker's CPU. It runs one request at a time, so long work must pause for the rest.

Each request takes a permit, and an address has only a few. A request is quick while it is its
address's only one and has not yet had to pause. All other work gives way to the quick requests.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar
from weakref import WeakValueDictionary

import gevent
from gevent.event import Event
from gevent.lock import Semaphore

from .problems import Problem

T = TypeVar("T")

PERMITS_PER_ADDRESS = 4
_WAIT_FOR_PERMIT_SECONDS = 10
# How long work runs between pauses: with the worker to itself, and when other addresses are about.
_SLICE_SECONDS, _SHARED_SLICE_SECONDS = 0.003, 0.001
# Unlike a sleep of zero, this makes the worker look at its sockets before it comes back.
_PAUSE_SECONDS = 0.00001
# The longest that work gives way at one pause, so that a busy worker still gets it done.
_GIVE_WAY_SECONDS = 0.005
# How long the worker counts as shared after it has heard from a second address.
_SHARED_SECONDS = 30


class _Cpu:
    def __init__(self) -> None:
        self.permits: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        self._quick: set[CpuPermit] = set()
        self._none_quick, self._pausing = Event(), Semaphore()
        self._none_quick.set()
        self._last_client: str | None = None
        self._shared_until = 0.0

    @property
    def is_shared(self) -> bool:
        return time.monotonic() < self._shared_until

    def note(self, client: str) -> None:
        if self._last_client not in (None, client):
            self._shared_until = time.monotonic() + _SHARED_SECONDS
        self._last_client = client

    def mark_quick(self, permit: "CpuPermit") -> None:
        self._quick.add(permit)
        self._none_quick.clear()

    def unmark(self, permit: "CpuPermit | None") -> None:
        self._quick.discard(permit)
        if not self._quick:
            self._none_quick.set()

    def give_way(self) -> None:
        self.unmark(_current.get())
        if not self.is_shared:
            gevent.sleep(_PAUSE_SECONDS)
            return
        # A semaphore goes to whoever asks for it, even before a waiter that it has woken. Without
        # this, the work that released it last would take it back every time.
        gevent.sleep(0)
        # One at a time, so that the sockets are looked at between any two slices.
        with self._pausing:
            gevent.sleep(_PAUSE_SECONDS)
            self._none_quick.wait(_GIVE_WAY_SECONDS)


_cpu = _Cpu()
_current: ContextVar["CpuPermit | None"] = ContextVar("permit", default=None)


class CpuPermit:
    """Hold one while working for `client`. A client of None has as many as it likes."""

    def __init__(self, client: str | None) -> None:
        self._client, self._is_held = client, False
        self._permits = (
            _cpu.permits.setdefault(client, Semaphore(PERMITS_PER_ADDRESS)) if client else None
        )

    def __enter__(self) -> None:
        _cpu.note(self._client or "")
        is_only = self._permits is None or self._permits.counter == PERMITS_PER_ADDRESS
        if self._permits is not None and not self._permits.acquire(
            timeout=_WAIT_FOR_PERMIT_SECONDS
        ):
            detail = "Your address has too many requests waiting; send fewer at once"
            raise Problem("rate_limited", detail, retry_after=1)
        self._is_held = True
        _current.set(self)
        if is_only:
            _cpu.mark_quick(self)
        else:
            give_way_if_shared()

    def __exit__(self, *error: object) -> None:
        _current.set(None)
        _cpu.unmark(self)
        if self._is_held and self._permits is not None:
            self._permits.release()
        self._is_held = False


def is_shared() -> bool:
    """Whether the worker has lately heard from more than one address."""
    return _cpu.is_shared


def give_way_if_shared() -> None:
    if _cpu.is_shared:
        _cpu.give_way()


@contextmanager
def waiting() -> Iterator[None]:
    """Give up the request's permit, if it has one, for as long as it waits on something slow."""
    if permit := _current.get():
        permit.__exit__()
    yield
    if permit:
        permit.__enter__()


class TimeSlice:
    def __init__(self) -> None:
        self._started = time.monotonic()

    def yield_if_due(self) -> None:
        """Let others run, if this work has had the worker for long enough."""
        spent = time.monotonic() - self._started
        if spent > _SHARED_SLICE_SECONDS and (spent > _SLICE_SECONDS or _cpu.is_shared):
            _cpu.give_way()
            self._started = time.monotonic()


def paced(items: Sequence[T]) -> Iterable[T]:
    """The items, with pauses between them if there are enough to take a while."""
    return items if len(items) <= 16 else _with_pauses(items)


def _with_pauses(items: Iterable[T]) -> Iterator[T]:
    time_slice = TimeSlice()
    for item in items:
        yield item
        time_slice.yield_if_due()
