"""What a deletion or an erasure takes from a tournament."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection, select, union

from ..common.problems import StoreUnavailable
from ..database.tables import entrant_seats, entrants, tournaments
from ..games.commit import Change, change_game
from ..games.reading import GameNotFound
from ..games.store.codes import EXPIRED, TOURNAMENT, CodeStore
from ..games.store.games import GameStore, Loaded
from ..games.table import Update
from ..service import Service
from . import advancing, rows
from .dealing import change_and_deal
from .loading import wake_listeners
from .tournament import ENTERING, FINISHED, Tournament


def delete(service: Service, tournament: Tournament) -> None:
    """Its games and their results stay, and those in play go on."""
    service.database.write(rows.delete, tournament.id)
    wake_listeners(service, tournament.id)
    if tournament.code:
        with suppress(StoreUnavailable):
            service.store(CodeStore).close(tournament.code, tournament.id, EXPIRED, TOURNAMENT)


def leave_tournaments(service: Service, person_id: int) -> Iterator[None]:
    """The first step of an erasure, so that no more games are begun.

    An app's are deleted, and so are any that only this person could have started.
    """
    for tournament_id, number in service.database.read(_unfinished_entries, person_id):
        withdrawal = partial(service.database.write, advancing.withdraw, tournament_id, number)
        change_and_deal(service, tournament_id, withdrawal)
        yield
    for tournament in service.database.read(_run_by, person_id):
        is_only_theirs = tournament.runners <= {tournament.organiser_id}
        if tournament.app or (tournament.status == ENTERING and is_only_theirs):
            delete(service, tournament)
        else:
            _remove_webhook_and_tag(service, tournament.id)
        yield


def _remove_webhook_and_tag(service: Service, tournament_id: str) -> None:
    """From its games in Redis first, since it is by the tournament's own that they are found."""
    pairings = service.database.read(rows.pairings_of, tournament_id).values()
    game_ids = [game_id for pairing in pairings for game_id in pairing.game_ids]
    for table in service.store(GameStore).tables(game_ids):
        with suppress(GameNotFound):
            change_game(service, table.id, _without_webhook_and_tag)
    service.database.write(partial(rows.touch, packed_webhook=None, tag=None), tournament_id)


def take_out(db: Connection, person_id: int) -> Sequence[str]:
    """In the transaction that deletes the person. Gives the unfinished tournaments that change."""
    tournament = tournaments.c
    nobodys = {"token_digest": b"", "packed_webhook": None, "tag": None}
    db.execute(tournaments.update().where(tournament.organiser_id == person_id), nobodys)
    theirs = union(
        select(entrant_seats.c.tournament_id).where(entrant_seats.c.person_id == person_id),
        select(tournament.id).where(tournament.organiser_id == person_id),
    )
    db.execute(
        tournaments.update().where(tournament.id.in_(theirs)), {"version": rows.new_version()}
    )
    # A request that was under way may have entered them since the erasure began.
    for tournament_id, number in _unfinished_entries(db, person_id):
        advancing.withdraw(db, tournament_id, number)
    return db.scalars(
        select(tournament.id).where(tournament.id.in_(theirs), tournament.status != FINISHED)
    ).all()


def _unfinished_entries(db: Connection, person_id: int) -> Sequence[tuple[str, int]]:
    """Those that they have not left, or whose game they were to play out."""
    query = (
        select(entrants.c.tournament_id, entrants.c.number)
        .join_from(entrant_seats, entrants)
        .join(tournaments)
    )
    is_in = ~entrants.c.is_withdrawn | entrants.c.plays_out
    query = query.where(
        entrant_seats.c.person_id == person_id, tournaments.c.status != FINISHED, is_in
    )
    return db.execute(query).all()


def _run_by(db: Connection, person_id: int) -> list[Tournament]:
    """An app's, any that has not started, and any that has the person's webhook or tag."""
    tournament = tournaments.c
    has_work = tournament.app_id.is_not(None) | tournament.packed_webhook.is_not(None)
    has_work |= (tournament.status == ENTERING) | tournament.tag.is_not(None)
    ids = db.scalars(
        select(tournament.id).where(tournament.organiser_id == person_id, has_work)
    ).all()
    return [rows.with_runners(db, head) for each in ids if (head := rows.head_of(db, each))]


def _without_webhook_and_tag(loaded: Loaded) -> Change | Update:
    table = loaded.table
    if not (table.options.webhook or table.options.tag):
        return Update(table, None, [])
    return Change.of(replace(table, options=replace(table.options, webhook=None, tag=None)))
