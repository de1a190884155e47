"""Running many jobs side by side within one request, so that their commands share round trips.

Each job runs in a greenlet until it needs Redis. When all do, their commands go out at once.
A job is therefore ordinary code, the same that serves a single request.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

from ..model.fairness import TimeSlice
from .nodes import Command

T = TypeVar("T")
Send = Callable[[list[Command]], list[Any]]

_MAX_IDLE = 400


class Runner(greenlet):
    """Does one job after another, since making a greenlet costs more than switching to one."""

    result: Any = None

    def run(self) -> None:
        while True:
            self.result = self.pause(None)()

    def pause(self, command: Command | None) -> Any:
        """Hand over a command and get its reply, or with None get the next job."""
        assert self.parent is not None
        return self.parent.switch(command)


_idle: list[Runner] = []


def run_together(jobs: Sequence[Callable[[], T]], send: Send) -> list[T]:
    runners = [_take_runner() for _ in jobs]
    try:
        _run_to_the_end(dict(zip(runners, jobs, strict=True)), send)
        results = [runner.result for runner in runners]
        while runners and len(_idle) < _MAX_IDLE:
            runners[-1].result = None
            _idle.append(runners.pop())
        return results
    finally:
        # A paused greenlet that refers to itself is never collected.
        for runner in runners:
            runner.throw()


def _run_to_the_end(inputs: dict[Runner, Any], send: Send) -> None:
    """`inputs` is what each runner goes on with: first its job, and then replies."""
    time_slice = TimeSlice()
    while inputs:
        commands = {}
        for runner, given in inputs.items():
            if command := runner.switch(given):
                commands[runner] = command
            time_slice.make_way()
        replies = send(list(commands.values())) if commands else []
        inputs = dict(zip(commands, replies, strict=True))


def _take_runner() -> Runner:
    if _idle:
        runner = _idle.pop()
        runner.parent = getcurrent()
    else:
        runner = Runner()
        runner.switch()
    return runner
