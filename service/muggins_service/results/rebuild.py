"""Working out every total, record and rating again from the results and the opening balances."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Table, func, or_, select, true

from ..database.tables import (
    RECORD,
    TOTALS,
    credits,
    leagues,
    people,
    ratings,
    records,
    result_seats,
    results,
    running_totals,
    totals,
)
from ..people.account import REGISTERED
from ..people.rating import PROVISIONAL_ABOVE
from .leagues import PUBLIC
from .ratings import MILLIONTHS

_credit = credits.c
_WHOSE = _credit.league_id, _credit.person_id


def rebuild(db: Connection) -> None:
    rebuild_sums(db)
    rebuild_ratings(db)


def rebuild_sums(db: Connection, league_id: int | None = None, ids: Collection[int] = ()) -> None:
    """Everyone's; or in one league, those in which these people have a part."""

    def is_wanted(table: Table) -> ColumnElement[bool]:
        if league_id is None:
            return true()
        return (table.c.league_id == league_id) & table.c.person_id.in_(ids)

    def is_with_them(table: Table) -> ColumnElement[bool]:
        return is_wanted(table) | ((table.c.league_id == league_id) & table.c.opponent_id.in_(ids))

    for table in (totals, running_totals):
        db.execute(table.delete().where(is_wanted(table)))
    db.execute(records.delete().where(is_with_them(records)))
    has_totals = or_(*(_credit[name] != 0 for name in TOTALS)) & is_wanted(credits)
    sums = [func.sum(_credit[name]) for name in TOTALS]
    is_listed = people.c.kind.in_(REGISTERED) | (leagues.c.handle != PUBLIC.handle)
    for_all_time = (
        select(*_WHOSE, is_listed, func.max(_credit.finished_at), *sums)
        .select_from(credits.join(people, people.c.id == _credit.person_id))
        .join(leagues, leagues.c.id == _credit.league_id)
        .where(has_totals)
        .group_by(*_WHOSE, people.c.kind, leagues.c.handle)
    )
    whose = ["league_id", "person_id"]
    db.execute(
        totals.insert().from_select([*whose, "is_listed", "last_played", *TOTALS], for_all_time)
    )
    so_far = (
        func.sum(each).over(partition_by=_WHOSE, order_by=_credit.finished_at) for each in sums
    )
    running = select(*_WHOSE, _credit.finished_at, *so_far).where(has_totals)
    running = running.group_by(*_WHOSE, _credit.finished_at)
    db.execute(running_totals.insert().from_select([*whose, "finished_at", *TOTALS], running))
    against = select(*_WHOSE, _credit.opponent_id, *(func.sum(_credit[name]) for name in RECORD))
    against = against.where(_credit.opponent_id.is_not(None), is_with_them(credits))
    against = against.group_by(*_WHOSE, _credit.opponent_id)
    db.execute(records.insert().from_select([*whose, "opponent_id", *RECORD], against))


def rebuild_ratings(db: Connection) -> None:
    rating, seat = ratings.c, result_seats.c
    has_won = seat.seat == results.c.winner
    changes = {
        "value": func.sum(seat.value_change),
        "deviation": func.sum(seat.deviation_change),
        "games": func.count(),
        "wins": func.count().filter(has_won),
        "losses": func.count().filter(~has_won),
    }
    db.execute(ratings.update().values({name: rating[f"opening_{name}"] for name in changes}))
    # In one pass. Given a sum for each rating, PostgreSQL may read all the results for each.
    sums = (
        select(seat.person_id, results.c.pool, *(x.label(name) for name, x in changes.items()))
        .join_from(result_seats, results)
        .where(results.c.pool.is_not(None))
        .group_by(seat.person_id, results.c.pool)
        .subquery()
    )
    db.execute(
        ratings.update()
        .where(rating.person_id == sums.c.person_id, rating.pool == sums.c.pool)
        .values({name: rating[name] + func.coalesce(sums.c[name], 0) for name in changes})
    )
    is_established = rating.deviation <= PROVISIONAL_ABOVE * MILLIONTHS
    db.execute(ratings.update().values(is_established=is_established))
