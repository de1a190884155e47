"""Deleting a game, and taking a person out of one."""

from collections.abc import Callable
from contextlib import suppress

import gevent
from msgspec.structs import replace

from ..common.problems import Problem, StoreUnavailable
from ..common.times import now
from ..jobs.store import HEAD_START, Job
from ..people.person import Person
from ..service import Service
from .archive import archive_of, is_for_archive
from .attendance import never_came
from .commit import MAX_RACES, Change, change_game, finish
from .lifetime import upkeep_job
from .observers import GameObserver
from .options import RESIGN
from .reading import GameNotFound, load_game
from .seating import leave
from .store.codes import EXPIRED, CodeStore
from .store.games import GameStore, Loaded
from .table import ERASED_APP, Seat, Table, Update

FORGET = "forget"
_REMATCH_POLL_SECONDS = 0.06


class _Kept(Exception):
    """The game is not the account's to delete."""


def remove_from_redis(service: Service, loaded: Loaded, deleted_by: bytes | None = None) -> bool:
    """False if the game has changed since it was loaded."""
    table = loaded.table
    is_listed = table.account_ids or not table.finished_at
    job = Job(FORGET, table.id, " ".join(table.account_ids), noted_at=now())
    # A full Redis takes no job, and must lose the game all the same.
    with suppress(StoreUnavailable):
        if is_listed:
            service.jobs.add(job, now() + HEAD_START)
    if not service.store(GameStore).remove(loaded, deleted_by):
        return False
    if is_listed:
        with suppress(StoreUnavailable):
            service.run_job(job)
    return True


def forget_if_removed(service: Service, job: Job) -> int | None:
    if service.store(GameStore).table(job.subject):
        return job.wait_for_write()
    for observer in service.parts(GameObserver):
        observer.forget(service, job.subject, job.detail.split())
    return None


def delete_game(
    service: Service,
    game_id: str,
    check: Callable[[Table], None] = lambda table: None,
    request: bytes = b"",
) -> None:
    """`check` may refuse, by raising a Problem. A result that the game has earned is kept."""
    for _ in range(MAX_RACES):
        loaded = load_game(service, game_id)
        table = loaded.table
        check(table)
        if is_for_archive(service, table):
            if loaded.archived and not remove_from_redis(service, loaded, request):
                continue
            finish(service, table)
            archive_of(service).delete(service, game_id)
        if loaded.archived or remove_from_redis(service, loaded, request):
            with suppress(StoreUnavailable):
                service.jobs.drop(upkeep_job(game_id))
                if table.code:
                    service.store(CodeStore).close(table.code, game_id, EXPIRED)
            return
    raise Problem.unavailable("Too many requests are changing this game at once")


def erase_account_from_game(service: Service, game_id: str, person: Person) -> None:
    """An app's game goes with it, unless someone from outside the app has begun to play in it."""

    def check(table: Table) -> None:
        if table.app_id != person.id or (table.has_outsider and not table.is_joining):
            raise _Kept

    try:
        with suppress(GameNotFound):
            delete_game(service, game_id, check)
    except _Kept:
        erase_from_game(service, game_id, person)


def erase_from_game(service: Service, game_id: str, person: Person) -> None:
    """Give up the person's seat, and then take their name out of Redis's copy."""

    def decide(loaded: Loaded) -> Change | Update | None:
        table = loaded.table
        erased = _without(table, person)
        if erased == table:
            return Update(table, None, [])
        if table.is_being_rematched:
            # The next game may be seated from a copy that has the name, and isn't listed yet.
            gevent.sleep(_REMATCH_POLL_SECONDS)
            return None
        for number, seat in enumerate(table.seats):
            if _is(table, seat, person) and not table.finished_at:
                return leave(Change.of(table), number, RESIGN, never_came(service, table))
        # The request that ended the game may not have written its result yet.
        finish(service, table)
        return Change.of(erased)

    with suppress(GameNotFound):
        while (table := service.store(GameStore).table(game_id)) and has_name_of(table, person):
            change_game(service, game_id, decide)


def has_name_of(table: Table, person: Person) -> bool:
    return table.app_id == person.id or any(_is(table, seat, person) for seat in table.all_seats)


def _is(table: Table, seat: Seat, person: Person) -> bool:
    """An account's guests go with it."""
    sitting = table.person_in(seat)
    return sitting is not None and person.id in (sitting.id, sitting.app_id, sitting.owner_id)


def _without(table: Table, person: Person) -> Table:
    options, is_app = table.options, table.app_id == person.id
    host = table.host_position
    if is_app or (host is not None and host >= 0 and _is(table, table.all_seats[host], person)):
        options = replace(options, tag=None, metadata=None, webhook=None)
    seats = tuple(seat.erased() if _is(table, seat, person) else seat for seat in table.seats)
    former = tuple(
        replace(each, seat=each.seat.erased(), reason=None)
        if _is(table, each.seat, person)
        else each
        for each in table.former
    )
    app = ERASED_APP if is_app else table.app
    return replace(table, seats=seats, former=former, options=options, app=app)
