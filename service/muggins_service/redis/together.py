"""Running many tasks side by side within one request, so that their commands share round trips.

Each task runs in a greenlet until it needs Redis. When all do, their commands go out at once.
A task is therefore ordinary code, the same that serves a single request. Tasks can pool costly
work in the same way.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextvars import copy_context
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from greenlet import getcurrent, greenlet

from ..common.cpu import TimeSlice, is_shared
from .nodes import Command

T = TypeVar("T")
R = TypeVar("R")
Send = Callable[[list[Command]], list[Any]]

_MAX_IDLE = 400
# Enough to share the overhead, and few enough that other requests don't wait long.
_POOLED_AT_ONCE, _POOLED_WHEN_ALONE = 16, 64


class _Piece(NamedTuple):
    work: Callable[[Sequence[Any]], list[Any]]
    kind: Hashable
    item: Any


class Runner(greenlet):
    """A greenlet that is reused for one task after another."""

    result: Any = None

    def run(self) -> None:
        while True:
            self.result = self.pause(None)()

    def pause(self, asked: list[Command] | _Piece | None) -> Any:
        """Hand over commands or a piece and get the replies, or with None get the next task."""
        assert self.parent is not None
        return self.parent.switch(asked)


_idle: list[Runner] = []


def pooled(work: Callable[[Sequence[T]], list[R]], kind: Hashable, item: T) -> R:
    """What `work` makes of the item. It is given other tasks' items of the same kind with it."""
    runner = getcurrent()
    if not isinstance(runner, Runner):
        return work([item])[0]
    result: R | Exception = runner.pause(_Piece(work, kind, item))
    if isinstance(result, Exception):
        raise result
    return result


def run_together(tasks: Sequence[Callable[[], T]], send: Send) -> list[T]:
    runners = [_take_runner() for _ in tasks]
    try:
        _run_to_the_end(dict(zip(runners, tasks, strict=True)), send)
        results = [runner.result for runner in runners]
        while runners and len(_idle) < _MAX_IDLE:
            runners[-1].result = runners[-1].gr_context = None
            _idle.append(runners.pop())
        return results
    finally:
        # A paused greenlet that refers to itself is never collected.
        for runner in runners:
            runner.throw()


def _run_to_the_end(inputs: dict[Runner, Any], send: Send) -> None:
    """`inputs` is what each runner goes on with: first its task, and then replies."""
    time_slice = TimeSlice()
    commands: dict[Runner, list[Command]] = {}
    while inputs:
        pools: dict[tuple[Any, ...], dict[Runner, Any]] = defaultdict(dict)
        for runner, given in inputs.items():
            asked = runner.switch(given)
            if isinstance(asked, _Piece):
                pools[asked.work, asked.kind][runner] = asked.item
            elif asked:
                commands[runner] = asked
            time_slice.yield_if_due()
        # Commands wait for the pooled work, so that they still go out together.
        inputs = {}
        for (work, _), items in pools.items():
            inputs.update(zip(items, _results(work, [*items.values()], time_slice), strict=True))
        if commands and not inputs:
            replies = iter(send([*chain.from_iterable(commands.values())]))
            inputs = {runner: [*islice(replies, len(own))] for runner, own in commands.items()}
            commands = {}


def _results(
    work: Callable[[Sequence[Any]], list[Any]], items: list[Any], time_slice: TimeSlice
) -> Iterator[Any]:
    at_once = _POOLED_AT_ONCE if is_shared() else _POOLED_WHEN_ALONE
    for start in range(0, len(items), at_once):
        some = items[start : start + at_once]
        try:
            yield from work(some)
        except Exception as error:
            yield from [error] * len(some)
        time_slice.yield_if_due()


def _take_runner() -> Runner:
    if _idle:
        runner = _idle.pop()
        runner.parent = getcurrent()
    else:
        runner = Runner()
        runner.switch()
    # So that a task is logged under its request's id, and pauses as part of that request.
    runner.gr_context = copy_context()
    return runner
