"""A standing job that starts, ends and deletes tournaments in their time.

It also puts back what Redis has lost.
"""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection, select

from ..common.ids import new_id
from ..common.times import MINUTE, NEVER, SECOND, now
from ..database.tables import pairings, tournaments
from ..games.commit import finish
from ..games.start import take_code
from ..games.store.codes import TOURNAMENT, CodeStore
from ..games.store.games import GameStore
from ..jobs.store import Job
from ..service import Service
from . import advancing, rows
from .dealing import catch_up
from .loading import wake_listeners
from .removing import delete
from .starting import UPKEEP, start_by_itself
from .tournament import CODE_LENGTH, ENTERING, FINISHED, PLAYING, Tournament

_EVERY = 10 * MINUTE


def run_upkeep(service: Service, job: Job) -> int | None:
    """With no subject it adds a job for each tournament that may need one."""
    if not job.subject:
        finished_before = now() - service.settings.keep_history_seconds * SECOND
        for tournament_id in service.database.read(_in_need, finished_before):
            service.jobs.add(Job(UPKEEP, tournament_id), now())
        return now() + _EVERY
    head = service.database.read(rows.head_of, job.subject)
    if head is None:
        return None
    if (head.expires_at(service.settings) or NEVER) <= now():
        delete(service, head)
        return None
    if head.status != FINISHED:
        _keep_code(service, head)
    if head.status == PLAYING:
        _carry_on(service, head.id)
        if head.terms.is_on_boards and service.database.write(_end_if_idle, head.id, now()):
            wake_listeners(service, head.id)
    elif head.starts_at and head.starts_at <= now():
        start_by_itself(service, head.id)
        return None
    return head.starts_at


def _keep_code(service: Service, head: Tournament) -> None:
    """A release gave one only to a tournament that was open."""
    lifetime = service.settings.keep_idle_seconds * SECOND
    if head.code:
        service.store(CodeStore).take(head.code, head.id, lifetime, TOURNAMENT)
    else:
        code = take_code(service, head.id, CODE_LENGTH, lifetime, TOURNAMENT)
        service.database.write(partial(rows.touch, code=code), head.id)


def _end_if_idle(db: Connection, tournament_id: str, moment: int) -> bool:
    """Boards have no clock. The games that are left count for nothing, and nobody wins."""
    head = rows.head_of(db, tournament_id)
    if is_idle := head is not None and head.status == PLAYING and head.lapses_at <= moment:
        advancing.end(db, tournament_id, None, moment)
    return is_idle


def _in_need(db: Connection, finished_before: int) -> Sequence[str]:
    tournament = tournaments.c
    is_old = (tournament.status == FINISHED) & (tournament.finished_at < finished_before)
    return db.scalars(
        select(tournament.id).where(tournament.status.in_([ENTERING, PLAYING]) | is_old)
    ).all()


def _carry_on(service: Service, tournament_id: str) -> None:
    """A game that has gone is dealt again, and one whose job has gone is finished."""
    game_ids = service.database.read(rows.games_in_play, tournament_id)
    tables = service.store(GameStore).tables(game_ids)
    for table in tables:
        finish(service, table)
    for game_id in set(game_ids).difference(table.id for table in tables):
        service.database.write(_make_due_again, tournament_id, game_id)
    catch_up(service, tournament_id)


def _make_due_again(db: Connection, tournament_id: str, game_id: str) -> None:
    rows.touch(db, tournament_id)
    is_its = *rows.is_in_play(tournament_id), pairings.c.game_id == game_id
    db.execute(pairings.update().where(*is_its), {"game_id": new_id(), "is_dealt": False})
