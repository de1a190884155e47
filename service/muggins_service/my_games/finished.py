"""Finding an account's finished games in the database."""

from sqlalchemy import Connection, exists, select, tuple_

from ..common.names import fold_name
from ..common.paging import Cursor
from ..database.tables import game_seats, people
from ..people.account import Player
from ..people.rows import person_id
from .places import FINISHED

# The most games that one request looks through, for a filter that has no index.
_MOST_SEARCHED = 2000


def finished_games(
    db: Connection,
    player: Player,
    tag: str | None,
    name: str | None,
    after: Cursor | None,
    most: int,
) -> tuple[list[Cursor], Cursor | None]:
    """The latest first; and where the search stopped, if it stopped short."""
    own, seat, other = person_id(db, player.id), game_seats.c, game_seats.alias().c
    named = select(people.c.id).where(people.c.folded_name == fold_name(name or ""))
    query = select(seat.finished_at, seat.game_id).where(seat.is_listed)
    # An app may have very many games, so its searches each have an index.
    if player.is_app and name:
        has_sat = exists().where(seat.app_id == own, seat.person_id == people.c.id)
        sitters = db.scalars(named.where(has_sat)).all()
        query, name = query.where(seat.app_id == own, seat.person_id.in_(sitters)), None
    elif player.is_app and tag:
        query, tag = query.where(seat.person_id == own, seat.tag == tag), None
    else:
        query = query.where(seat.person_id == own)
    if after:
        is_later = (seat.finished_at < after.time) | (seat.game_id > after.id)
        query = query.where(seat.finished_at <= after.time, is_later)
    query, last = query.order_by(seat.finished_at.desc(), seat.game_id), None
    if name or tag:
        last = db.execute(query.offset(_MOST_SEARCHED - 1).limit(1)).first()
        searched = query.limit(_MOST_SEARCHED).subquery()
        query = select(searched).order_by(searched.c.finished_at.desc(), searched.c.game_id)
        # The sums keep the database from looking seats up by anything but their game.
        in_same_game = exists().where(other.game_id == searched.c.game_id)
        if name:
            is_named = other.is_listed, (other.person_id + 0).in_(named)
            query = query.where(in_same_game.where(*is_named))
        if tag:
            query = query.where(in_same_game.where(other.tag + "" == tag))
    found = [Cursor(FINISHED, *row) for row in db.execute(query.limit(most))]
    return found, Cursor(FINISHED, *last) if last and len(found) < most else None


def finished_after(db: Connection, player: Player, after: Cursor, most: int) -> list[Cursor]:
    """The earliest first."""
    seat = game_seats.c
    order = seat.finished_at, seat.game_id
    query = select(*order).where(seat.person_id == person_id(db, player.id), seat.is_listed)
    query = query.where(tuple_(*order) > after[1:]).order_by(*order)
    return [Cursor(FINISHED, *row) for row in db.execute(query.limit(most))]
