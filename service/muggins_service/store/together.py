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


def run_together(
    jobs: Sequence[Callable[[], T]], send: Callable[[list[Command]], list[Any]]
) -> list[T]:
    runners, time_slice = [_take_runner() for _ in jobs], TimeSlice()
    # What each runner that has more to do goes on with: first its job, and then replies.
    inputs: dict[Runner, Any] = dict(zip(runners, jobs, strict=True))
    while inputs:
        commands = {}
        for runner, given in inputs.items():
            if command := runner.switch(given):
                commands[runner] = command
            time_slice.make_way()
        replies = send(list(commands.values())) if commands else []
        inputs = dict(zip(commands, replies, strict=True))
    results = [runner.result for runner in runners]
    for runner in runners:
        runner.result = None
    _idle.extend(runners[: _MAX_IDLE - len(_idle)])
    return results


def _take_runner() -> Runner:
    if _idle:
        runner = _idle.pop()
        runner.parent = getcurrent()
    else:
        runner = Runner()
        runner.switch()
    return runner
