"""Abandoning a game whose seats were not filled within its `join_seconds`."""

from contextlib import suppress

from muggins_engine import abandon

from ..common.times import now
from ..games.commit import Change, change_game, commit
from ..games.observers import GameObserver
from ..games.reading import GameNotFound
from ..games.store.games import Loaded
from ..games.table import Table, Update
from ..jobs.store import Job
from ..service import Service

JOIN_BY = "join_by"


class JoiningObserver(GameObserver):
    def watches(self, table: Table) -> bool:
        return table.options.join_seconds is not None

    def sync(self, service: Service, table: Table) -> None:
        if table.join_by:
            service.jobs.add(Job(JOIN_BY, table.id), table.join_by)
        else:
            service.jobs.drop(Job(JOIN_BY, table.id))

    def catch_up(self, service: Service, loaded: Loaded) -> bool:
        if change := _overdue(loaded.table):
            commit(service, change, None, loaded)
        return change is not None


def abandon_if_unfilled(service: Service, job: Job) -> int | None:
    def decide(loaded: Loaded) -> Change | Update:
        return _overdue(loaded.table) or Update(loaded.table, None, [])

    with suppress(GameNotFound):
        return change_game(service, job.subject, decide).table.join_by
    return None


def _overdue(table: Table) -> Change | None:
    is_late = table.join_by is not None and table.join_by <= now()
    return Change(table, None, *abandon(table.game)) if is_late else None
