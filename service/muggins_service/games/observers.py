"""How features hear of games, without a game knowing of any feature.

An observer's Redis keys can't be written in the same script as the game. So a commit first notes a
job, then writes the game, notifies the observers, and drops the job. If its worker dies on the
way, another worker finds the job and notifies them.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from muggins_engine import Game, Phase

from ..common.problems import StoreUnavailable
from ..jobs.store import Job
from ..service import Service
from .options import Options
from .store.games import GameStore, Loaded, Message
from .table import Table

# The kinds of job, by their stored names.
NOTIFY, NOTIFY_END, FORGET = "follow_up", "ended", "unlist"
_ENDINGS_LOOKED_AT = 200


class GameObserver:
    """Override what the feature needs. Before a game's first commit, `before.revision` is 0.

    It is not asked about a move in mid-game unless the game has an account, a clock or a webhook.
    """

    def check_options(self, service: Service, options: Options) -> None:
        """Raise a Problem to refuse a request for a new game."""

    def seated(self, service: Service, table: Table) -> Table:
        """Before a commit of a new or joining game: refuse its seats, or add to them."""
        return table

    def watches(self, table: Table) -> bool:
        """Whether the feature keeps anything for this game."""
        return False

    def is_affected(self, before: Table, after: Table) -> bool:
        """Whether a watched game's commit calls for `sync`: by default a start, join or end."""
        is_starting = before.revision == 0 or before.game.phase is Phase.JOINING
        return is_starting or before.finished_at != after.finished_at

    def sync(self, service: Service, table: Table) -> None:
        """Bring the feature's keys into line with the game. It may run late, or twice."""

    def forget(self, service: Service, game_id: str, detail: str) -> None:
        """The game has gone. Every observer hears, if one asked with `forget_job`."""

    def catch_up(self, service: Service, loaded: Loaded) -> bool:
        """Before a change to a timed game: commit what is overdue, and say if any was."""
        return False

    def messages(
        self, service: Service, before: Table, after: Table, moment: int
    ) -> Iterable[tuple[str, Message]]:
        """Messages to store with the commit, each with the kind of job that will deliver it."""
        return ()


def is_new_decision(before: Table, game: Game) -> bool:
    """Whether a decision opened, or the game ended."""
    return before.revision == 0 or game.decision_seq != before.game.decision_seq


def has_caught_up(service: Service, loaded: Loaded) -> bool:
    """Whether something overdue has just been committed, so that the game must be read again."""
    is_timed = loaded.table.deadline or loaded.table.options.join_seconds
    return bool(is_timed) and any(each.catch_up(service, loaded) for each in service.observers)


def notify_all(service: Service, table: Table) -> None:
    for observer in service.observers:
        if observer.watches(table):
            observer.sync(service, table)


def sync_endings(
    service: Service, observer: GameObserver, concerns: Callable[[Table], bool]
) -> None:
    """Call this before reading results, so that whoever has heard of a game's end finds it in them.

    An end is published by its commit, a moment before the observers are told. Until they have been,
    its job is in a queue that is otherwise empty.
    """
    read = service.store(GameStore).confirmed_table
    # A Redis that takes no writes can still be read.
    with suppress(StoreUnavailable):
        game_ids = {job.subject for job in service.jobs.latest(NOTIFY_END, _ENDINGS_LOOKED_AT)}
        for table in service.together([partial(read, game_id) for game_id in game_ids]):
            if table and observer.watches(table) and concerns(table):
                # All of them, since one may read what an earlier one writes.
                notify_all(service, table)


def after_commit(service: Service, job: Job, work: Callable[[Table], int | None]) -> int | None:
    """Run a job that was noted ahead of a commit, once that commit has come."""
    table = service.store(GameStore).confirmed_table(job.subject)
    if table is None and job.revision > 1:
        return None  # The game was there, so it has expired.
    if table is None or table.revision < job.revision:
        return job.wait_for_write()
    return work(table)


def notify_if_committed(service: Service, job: Job) -> int | None:
    return after_commit(service, job, partial(notify_all, service))


def forget_job(game_id: str, detail: str = "") -> Job:
    """Add this before writing what must go with the game. `detail` is handed back to `forget`."""
    return Job(FORGET, game_id, detail)


def forget_when_expired(service: Service, job: Job) -> int | None:
    if table := service.store(GameStore).table(job.subject):
        # One that was noted ahead of a deletion waits only for that.
        return job.wait_for_write() if job.noted_at else table.expires_at
    for observer in service.observers:
        observer.forget(service, job.subject, job.detail)
    return None
