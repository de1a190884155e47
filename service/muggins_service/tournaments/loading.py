"""Reading a whole tournament, and changing who is in it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from weakref import WeakValueDictionary

import gevent
from cachetools import LRUCache
from gevent.lock import Semaphore
from msgspec.structs import replace
from sqlalchemy import Connection

from ..common.ids import ID
from ..common.problems import Problem, StoreUnavailable
from ..common.times import NEVER, now
from ..games.commit import MAX_RACES
from ..service import Service
from . import rows
from .store import TournamentChannels
from .tournament import Entrant, Tournament

_cache: LRUCache[str, Tournament] = LRUCache(50)
_reads_to_come: dict[tuple[str, bool], "gevent.Greenlet[[], Tournament | Problem]"] = {}
_locks: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()


class TournamentNotFound(Problem):
    def __init__(self) -> None:
        detail = "There is no such tournament; check its id, or it may have been deleted"
        super().__init__("tournament_not_found", detail)


def lock_for(work: str) -> Semaphore:
    """So that one worker's requests don't race each other, and waste their reads."""
    return _locks.setdefault(work, Semaphore())


def load(service: Service, tournament_id: str, *, with_draw: bool = False) -> Tournament:
    """Its rows are read only if it has changed since this worker last had it."""
    known = _cache.get(tournament_id)
    found = ID.fullmatch(tournament_id) and service.database.read(
        _read, tournament_id, known, with_draw
    )
    if not found or (found.expires_at(service.settings) or NEVER) <= now():
        _cache.pop(tournament_id, None)
        raise TournamentNotFound
    _cache[tournament_id] = found
    return found


def _read(
    db: Connection, tournament_id: str, known: Tournament | None, with_draw: bool
) -> Tournament | None:
    if known is None or known.version != rows.version_of(db, tournament_id):
        head = rows.head_of(db, tournament_id)
        known = head and rows.with_entrants(db, head)
    if known and with_draw and known.draw is None:
        known = replace(known, draw=rows.draw_of(db, tournament_id))
    return known and rows.with_runners(db, known)


def load_together(service: Service, tournament_id: str, *, with_draw: bool) -> Tournament:
    """Hundreds of listeners wake at each change, and share one read.

    They can join it only until it begins, so none is given what is older than its wake-up.
    """
    wanted = tournament_id, with_draw

    def begin() -> Tournament | Problem:
        with lock_for(f"reading {wanted}"):
            del _reads_to_come[wanted]
            try:
                return load(service, tournament_id, with_draw=with_draw)
            except Problem as problem:
                return problem  # gevent would print it, if it were raised here.

    if wanted not in _reads_to_come:
        _reads_to_come[wanted] = gevent.spawn(begin)
    found = _reads_to_come[wanted].get()
    if isinstance(found, Problem):
        raise found
    return found


Write = Callable[[Connection], object]


def change(
    service: Service, tournament_id: str, decide: Callable[[Tournament], Write | None]
) -> None:
    """Make the write that `decide` gives, asking it again if another change comes first."""

    def write_if_unchanged(db: Connection, version: int, write: Write) -> bool:
        if is_unchanged := rows.version_of(db, tournament_id) == version:
            rows.touch(db, tournament_id)
            write(db)
        return is_unchanged

    with lock_for(f"changing {tournament_id}"):
        for _ in range(MAX_RACES):
            before = load(service, tournament_id)
            write = decide(before)
            if write is None or service.database.write(write_if_unchanged, before.version, write):
                return
    raise Problem.unavailable("Too many requests are changing this tournament at once")


def wake_listeners(service: Service, tournament_id: str) -> None:
    """The change is stored already, so a failure here must not lose the answer."""
    with suppress(StoreUnavailable):
        service.store(TournamentChannels).wake(tournament_id)


def wake_invited(service: Service, entrants: Iterable[Entrant]) -> None:
    with suppress(StoreUnavailable):
        for seat in (seat for each in entrants if not each.is_withdrawn for seat in each.seats):
            if seat.is_invited and seat.player_id:
                service.store(TournamentChannels).wake_invited(seat.player_id)
