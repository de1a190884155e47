"""Marking a decision as nearly out of time. That commit is what webhooks hear of."""

from contextlib import suppress

from msgspec.structs import replace

from ..common.times import SECOND, now
from ..games.commit import Change, change_game
from ..games.observers import GameObserver
from ..games.reading import GameNotFound
from ..games.store.games import Loaded
from ..games.table import Table, Update
from ..jobs.store import Job
from ..service import Service

REMIND = "remind"


class ReminderObserver(GameObserver):
    """A job follows the deadlines until it has reminded. The next decision then adds another."""

    def watches(self, table: Table) -> bool:
        return table.options.clock is not None and table.options.clock.remind_before is not None

    def is_affected(self, before: Table, after: Table) -> bool:
        return _due(before) is None and _due(after) is not None

    def sync(self, service: Service, table: Table) -> None:
        if due := _due(table):
            # With a detail of its own, so that the job that is just ending can't drop it.
            service.jobs.add(Job(REMIND, table.id, str(table.game.decision_seq)), due)


def remind(service: Service, job: Job) -> int | None:
    def decide(loaded: Loaded) -> Change | Update:
        table, due = loaded.table, _due(loaded.table)
        if table.deadline is None or due is None or due > now():
            return Update(table, None, [])
        return Change.of(replace(table, deadline=replace(table.deadline, is_reminded=True)))

    with suppress(GameNotFound):
        return _due(change_game(service, job.subject, decide).table)
    return None


def _due(table: Table) -> int | None:
    deadline, clock = table.deadline, table.options.clock
    if deadline is None or deadline.is_reminded or clock is None or clock.remind_before is None:
        return None
    return deadline.due - clock.remind_before * SECOND
