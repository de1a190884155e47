"""Running many tasks side by side within one request, so that their commands share round trips.

Each task runs in a greenlet until it needs Redis. When all do, their commands go out at once.
A task is therefore ordinary code, the same that serves a single request.
"""

from collections.abc import Callable, Sequence
from contextvars import copy_context
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

from ..common.cpu import TimeSlice
from .nodes import Command

T = TypeVar("T")
Send = Callable[[list[Command]], list[Any]]

_MAX_IDLE = 400


class Runner(greenlet):
    """A greenlet that is reused for one task after another."""

    result: Any = None

    def run(self) -> None:
        while True:
            self.result = self.pause(None)()

    def pause(self, command: Command | None) -> Any:
        """Hand over a command and get its reply, or with None get the next task."""
        assert self.parent is not None
        return self.parent.switch(command)


_idle: list[Runner] = []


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
    while inputs:
        commands = {}
        for runner, given in inputs.items():
            if command := runner.switch(given):
                commands[runner] = command
            time_slice.yield_if_due()
        replies = send(list(commands.values())) if commands else []
        inputs = dict(zip(commands, replies, strict=True))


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
