"""Starting in Redis the games that a tournament has due, and resigning those of leavers.

A game's id is in the database before the game is started, and an id can be started only once. So
all of this can be repeated, and a job sees that it is done.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from sqlalchemy import Connection, false, select

from ..common.problems import StoreUnavailable
from ..common.times import SECOND, now
from ..database import AnySelect
from ..database.tables import entrants, pairings
from ..games import seating
from ..games.commit import Change, change_game
from ..games.options import RESIGN
from ..games.reading import GameNotFound
from ..games.removal import erase_from_game
from ..games.start import NewGame, set_table, start_game
from ..games.store.games import Loaded
from ..games.table import Update
from ..jobs.store import HEAD_START, Job
from ..people.person import Person
from ..people.rows import person_id
from ..service import Service
from . import advancing, rows
from .loading import lock_for
from .store import TournamentChannels
from .tournament import at_one_table

T = TypeVar("T")

DEAL = "deal"
_JOBS_AT_ONCE = 300
# Two house bots play their game as it is started. Its end brings the job that starts some more.
_HOUSE_GAMES_AT_ONCE = 4
_TRY_AGAIN = SECOND // 4
_pairing = pairings.c


def deal_soon(service: Service, tournament_id: str) -> None:
    # With a detail of its own, so that a job which is just ending can't drop it.
    service.jobs.add(Job(DEAL, tournament_id, secrets.token_hex(4)), now())


def change_and_deal(service: Service, tournament_id: str, change: Callable[[], T]) -> T:
    """For a change that may begin or end games. A job does that if the worker dies."""
    job = Job(DEAL, tournament_id, secrets.token_hex(4), noted_at=now())
    service.jobs.add(job, now() + HEAD_START)
    outcome = change()
    with suppress(StoreUnavailable):
        catch_up(service, tournament_id)
        service.jobs.drop(job)
    return outcome


def catch_up(service: Service, tournament_id: str) -> None:
    """Do all that withdrawals have left to do, and deal what is due."""
    while service.database.write(advancing.forfeit_some, tournament_id, now()):
        pass
    deal(service, tournament_id)
    resign_for_leavers(service, tournament_id)


def run_deal(service: Service, job: Job) -> int | None:
    """It does the work of all the tournament's waiting jobs, since games often end together."""
    lock = lock_for(f"dealing {job.subject}")
    # One may wait. More would take up the places of other tournaments' jobs.
    if lock.linkcount():
        return now() + _TRY_AGAIN
    with lock:
        if not service.jobs.has(job):
            return None
        waiting = service.jobs.latest(DEAL, _JOBS_AT_ONCE)
        deal(service, job.subject)
        done = [each for each in waiting if each.subject == job.subject and not each.noted_at]
        service.together([partial(service.jobs.drop, each) for each in done])
    if job.noted_at:
        catch_up(service, job.subject)
        return job.wait_for_write()
    return None


def deal(service: Service, tournament_id: str) -> None:
    due = service.database.read(_due, tournament_id)
    service.together(
        [partial(start_game, service, set_table(*each), None) for each in due.values()]
    )
    ids = {number: game_id for number, (game_id, _) in due.items()}
    if service.database.write(_mark_dealt, tournament_id, ids) if ids else False:
        resign_for_leavers(service, tournament_id)
        # An erasure may have looked through Redis just before these games were in it.
        for game_id, wanted in due.values():
            for person in service.database.read(_erased_from, wanted):
                erase_from_game(service, game_id, person)
    # Only now, since hundreds of listeners would hold up the start of the games.
    service.store(TournamentChannels).wake(tournament_id)


def _due(db: Connection, tournament_id: str) -> dict[int, tuple[str, NewGame]]:
    """Each pairing's game, and its id."""
    is_due = _pairing.is_over == false(), _pairing.is_dealt == false(), _pairing.game_id > ""
    query = select(_pairing.number, _pairing.game_id).where(_pairing.tournament_id == tournament_id)
    ids = dict(db.execute(query.where(*is_due)).all())
    if not ids or (head := rows.head_of(db, tournament_id)) is None:
        return {}
    found = rows.pairings_of(db, tournament_id, ids)
    sitting = rows.entrants_of(db, head, [x for each in found.values() for x in each.entrants])
    due, house_games = {}, 0
    for number, pairing in found.items():
        sitters = at_one_table(sitting[each] for each in pairing.entrants if each is not None)
        is_house_game = all(each.seat.bot for each in sitters)
        house_games += is_house_game
        if not is_house_game or house_games <= _HOUSE_GAMES_AT_ONCE:
            seats, autos = tuple(each.seat for each in sitters), [each.auto for each in sitters]
            terms, dealer = head.terms, pairing.next_dealer
            if terms.partners and dealer is not None and pairing.round % 2 == 0:
                dealer += 2  # Partners take turns.
            wanted = NewGame(terms.rules, seats, autos, terms.options, head.app, dealer)
            due[number] = ids[number], wanted._replace(tournament_id=tournament_id)
    return due


def _mark_dealt(db: Connection, tournament_id: str, ids: dict[int, str]) -> bool:
    """Whether anyone in those pairings has withdrawn."""
    rows.touch(db, tournament_id)
    is_among = _pairing.tournament_id == tournament_id, _pairing.number.in_(ids)
    is_same_game = _pairing.game_id.in_(list(ids.values()))
    db.execute(pairings.update().where(*is_among, is_same_game), {"is_dealt": True})
    return db.execute(_with_leavers().where(*is_among).limit(1)).first() is not None


def _with_leavers() -> AnySelect:
    entrant = entrants.c
    return select(_pairing.game_id, entrant.number == _pairing.second, entrant.plays_out).where(
        entrant.tournament_id == _pairing.tournament_id,
        entrant.number.in_([_pairing.first, _pairing.second]),
        entrant.is_withdrawn,
    )


def _erased_from(db: Connection, game: NewGame) -> list[Person]:
    sitting = (seat.person(game.app, game.options.club_key) for seat in game.seats)
    return [person for person in sitting if person and person_id(db, person.id) is None]


def resign_for_leavers(service: Service, tournament_id: str) -> None:
    query = _with_leavers().where(*rows.is_in_play(tournament_id))
    for game_id, seat, plays_out in service.database.read(lambda db: db.execute(query).all()):
        if not plays_out:
            with suppress(GameNotFound):
                change_game(service, game_id, partial(_resigned, int(seat)))


def _resigned(seat: int, loaded: Loaded) -> Change | Update:
    if loaded.table.finished_at:
        return Update(loaded.table, None, [])
    return seating.leave(Change.of(replace(loaded.table, is_withdrawal=True)), seat, RESIGN)
