"""A page of results, the latest first: one person's, or a whole league's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, func, null, select, tuple_

from ..common import Json
from ..common.cpu import give_way_if_shared
from ..common.names import fold_name
from ..common.paging import Cursor, Page
from ..common.times import rfc3339
from ..database import AnyRow, AnySelect
from ..database.connection import Database
from ..database.tables import credits, leagues, people, result_seats, results
from ..people.person import Person
from ..people.rows import person_id
from .leagues import League, counted_as, find_league
from .ratings import MILLIONTHS

# The most results that one request looks through for an opponent's.
_MOST_SEARCHED = 2000
_ROWS_AT_A_TIME = 40


class Wanted(NamedTuple):
    # None for everyone in the league.
    person: Person | None
    # None for an account's results in all clubs and outside them.
    league: League | None
    since: int
    until: int
    opponent: str | None


def history_page(
    db: Connection, wanted: Wanted, asker_id: str | None, limit: int, after: Cursor | None
) -> Page[Json]:
    """`asker_id` is the account that asks."""
    found, cursor = _find(db, wanted, limit, after)
    return Page(_shown(db, wanted, asker_id, found), cursor)


def long_history_page(
    database: Database, wanted: Wanted, asker_id: str | None, limit: int, after: Cursor | None
) -> Page[Json]:
    """The same, read in pieces. A transaction can't pause for the worker's other requests."""
    found, cursor = database.read(_find, wanted, limit, after)
    rows = []
    for start in range(0, len(found), _ROWS_AT_A_TIME):
        give_way_if_shared()
        rows += database.read(_shown, wanted, asker_id, found[start : start + _ROWS_AT_A_TIME])
    return Page(rows, cursor)


def _find(db: Connection, wanted: Wanted, limit: int, after: Cursor | None) -> Page[AnyRow]:
    listed = _listed(db, wanted, after)
    if wanted.opponent:
        searched = listed.limit(_MOST_SEARCHED).subquery()
        order = searched.c.finished_at.desc(), searched.c.id.desc()
        # A count is worked out for each result, where EXISTS could start from all of the name's.
        named = (
            select(func.count())
            .join_from(result_seats, people)
            .where(result_seats.c.result_id == searched.c.id)
            .where(people.c.folded_name + "" == fold_name(wanted.opponent))
        )
        query = select(searched).where(named.scalar_subquery() > 0).order_by(*order)
        found = db.execute(query.limit(limit + 1)).all()
        last = db.execute(listed.offset(_MOST_SEARCHED - 1).limit(1)).first()
    else:
        found, last = db.execute(listed.limit(limit + 1)).all(), None
    last = found[limit - 1] if len(found) > limit else last
    return Page(list(found[:limit]), Cursor.of_numbers(last.finished_at, last.id) if last else None)


def _shown(db: Connection, wanted: Wanted, asker_id: str | None, found: list[AnyRow]) -> list[Json]:
    own_seats = {each.id: each.seat for each in found}
    is_clubs = bool(wanted.league and wanted.league.club_key)
    shown = _rows(db, own_seats, asker_id, is_clubs=is_clubs)
    items = [shown[result_id] for result_id in own_seats if result_id in shown]
    if opponent := wanted.opponent:
        items = [row for row in items if _is_against(row, fold_name(opponent))]
    return items


def _listed(db: Connection, wanted: Wanted, after: Cursor | None) -> AnySelect:
    """Each result's time and id, and the person's seat in it."""
    league = find_league(db, wanted.league) if wanted.league else None
    if wanted.person is None:
        when, result_id = results.c.finished_at, results.c.id
        query = select(when, result_id, null().label("seat"))
        query = query.where(results.c.league_id == (league or 0))
    else:
        when, result_id = credits.c.finished_at, credits.c.result_id
        query = select(when, result_id.label("id"), credits.c.seat).where(result_id.is_not(None))
        query = query.where(credits.c.person_id == counted_as(db, league, wanted.person))
        if wanted.league:
            query = query.where(credits.c.league_id == league)
        else:
            query = query.join(leagues).where(leagues.c.owner_id.is_(None))
    until = wanted.until
    if after:
        until = min(until, after.time + 1)
        query = query.where(tuple_(when, result_id) < (after.time, *after.numbers(1)))
    return query.where(when >= wanted.since, when < until).order_by(when.desc(), result_id.desc())


def rows_by_id(db: Connection, ids: Iterable[int], asker_id: str | None) -> dict[int, Json]:
    """As their club's history has them. Any that is not there is left out."""
    return _rows(db, dict.fromkeys(ids), asker_id, is_clubs=True)


def _rows(
    db: Connection, own_seats: Mapping[int, int | None], asker_id: str | None, *, is_clubs: bool
) -> dict[int, Json]:
    ids, seats, asker = list(own_seats), defaultdict(list), person_id(db, asker_id)
    sitting = select(result_seats, people.c.name, people.c.house_bot).join(people)
    sitting = sitting.where(result_seats.c.result_id.in_(ids)).order_by(result_seats.c.seat)
    for seat in db.execute(sitting):
        seats[seat.result_id].append(seat)
    query = select(results, *leagues.c["owner_id", "handle"]).outerjoin(leagues)
    query = query.where(results.c.id.in_(ids))
    return {
        each.id: _row_json(each, seats[each.id], own_seats[each.id], asker, is_clubs)
        for each in db.execute(query)
    }


def _row_json(
    result: AnyRow, seats: list[AnyRow], own: int | None, asker: int | None, is_clubs: bool
) -> Json:
    change = None if own is None else seats[own].value_change
    is_askers = asker and asker in (result.owner_id, *(seat.person_id for seat in seats))
    return {
        "id": str(result.id),
        "source": result.source,
        "finished_at": rfc3339(result.finished_at),
        "names": [seat.name for seat in seats],
        "house_bots": [seat.seat for seat in seats if seat.house_bot],
        "seat": own,
        "scores": result.scores,
        "winner": result.winner,
        "kind": result.kind,
        "reason": result.reason,
        "margin": result.spread,
        "game_points": result.game_points,
        "preset": result.preset,
        "rated": result.pool is not None,
        "rating_change": None if change is None else round(change / MILLIONTHS, 1),
        # Whoever has the id can watch the game.
        "game_id": result.game_id if result.is_public or is_askers else None,
        "club_id": f"club_{result.handle}" if is_clubs and result.handle else None,
        "tournament_id": result.tournament_id if is_clubs or is_askers else None,
    }


def _is_against(row: Json, opponent: str) -> bool:
    """A partner is no opponent."""
    sides, own = len(row["scores"]), row["seat"]
    return any(
        fold_name(name) == opponent and (own is None or seat % sides != own % sides)
        for seat, name in enumerate(row["names"])
    )
