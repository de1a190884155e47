"""How features hear of games, without a game knowing of any feature.

An observer's Redis keys can't be written in the same script as the game. So a commit first notes a
job, then writes the game, notifies the observers, and drops the job. If its worker dies on the
way, another worker finds the job and notifies them.
"""

from collections.abc import Callable, Sequence
from functools import partial

from muggins_engine import Game, Phase

from ..jobs.store import Job
from ..service import Service
from .options import Options
from .store import Escort
from .store.games import GameStore, Loaded, Message
from .table import Table

# The kind of job, by its stored name.
NOTIFY = "follow_up"


class GameObserver:
    """Override what the feature needs. Before a game's first commit, `before.revision` is 0.

    It is not asked about a move in mid-game unless the game has an account, a clock or a webhook.
    """

    # Whether it must hear even of commits that don't affect it. On a cluster, that is by `sync`.
    needs_escort = False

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

    def escort(self, table: Table, escort: Escort) -> None:
        """For a commit that does not call for `sync`: add to what goes to Redis with it."""

    def escorted(self, service: Service, table: Table, escort: Escort) -> None:
        """That commit has been made."""

    def forget(self, service: Service, game_id: str, account_ids: Sequence[str]) -> None:
        """The game has left Redis. Not called for a finished game that had no account in it."""

    def catch_up(self, service: Service, loaded: Loaded) -> bool:
        """Before a change to a timed game: commit what is overdue, and say if any was."""
        return False

    def messages(
        self, service: Service, before: Table, after: Table, moment: int
    ) -> tuple[Table, Sequence[tuple[str, Message]]]:
        """Messages to store with the commit, each with the kind of job that will deliver it.

        The table comes first, with any note of what has been told.
        """
        return after, ()


def is_new_decision(before: Table, game: Game) -> bool:
    """Whether a decision opened, or the game ended."""
    return before.revision == 0 or game.decision_seq != before.game.decision_seq


def has_caught_up(service: Service, loaded: Loaded) -> bool:
    """Whether something overdue has just been committed, so that the game must be read again."""
    is_timed = loaded.table.deadline or loaded.table.options.join_seconds
    return bool(is_timed) and any(
        each.catch_up(service, loaded) for each in service.parts(GameObserver)
    )


def notify_all(service: Service, table: Table) -> None:
    for observer in service.parts(GameObserver):
        if observer.watches(table):
            observer.sync(service, table)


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
