"""Taking a result out of every table, and keeping on record what it was."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from ..clubs.finding import Club
from ..common import Json
from ..common.paging import Cursor, Page
from ..common.times import rfc3339
from ..database.tables import corrections, credits, members, people, result_seats, results
from ..people.rows import GUEST, person_id
from .history import rows_by_id
from .rebuild import rebuild_sums

AMENDED, VOIDED = CHANGES = "amended", "voided"


class Corrector(NamedTuple):
    # None for a request with no account's key.
    account_id: str | None
    moment: int


def take_back(db: Connection, result_id: int, by: Corrector, *, is_void: bool) -> None:
    """For an unrated result. Its id is left free, for the result that amends it."""
    row = db.execute(select(results).filter_by(id=result_id)).mappings().one()
    seats = db.execute(select(result_seats).filter_by(result_id=result_id)).mappings().all()
    remove(db, result_id)
    kept = {**row, "league_id": None, "tournament_id": None, "pairing": None}
    del kept["id"]
    before_id = db.scalar(results.insert().returning(results.c.id), kept)
    db.execute(result_seats.insert(), [{**seat, "result_id": before_id} for seat in seats])
    db.execute(
        corrections.insert(),
        {
            "league_id": row["league_id"],
            "before_id": before_id,
            "result_id": result_id,
            "is_void": is_void,
            "corrected_at": by.moment,
            "corrector_id": person_id(db, by.account_id),
        },
    )
    # A guest is a member only by their results, and a mistyped name has none left.
    member = members.c
    has_results = exists().where(
        credits.c.person_id == member.person_id, credits.c.league_id == member.league_id
    )
    other = members.alias().c
    has_merged = exists().where(other.merged_into == member.person_id)
    guests = select(people.c.id).where(
        people.c.id.in_([seat["person_id"] for seat in seats]), people.c.kind == GUEST
    )
    is_theirs = member.league_id == row["league_id"], member.person_id.in_(guests)
    db.execute(
        members.delete().where(*is_theirs, member.merged_into.is_(None), ~has_merged, ~has_results)
    )


def remove(db: Connection, result_id: int) -> None:
    credited = defaultdict(list)
    for credit in db.execute(select(credits).filter_by(result_id=result_id)):
        credited[credit.league_id].append(credit.person_id)
    db.execute(results.delete().filter_by(id=result_id))
    for league_id, ids in credited.items():
        rebuild_sums(db, league_id, ids)


def corrections_page(
    db: Connection, club: Club, asker_id: str | None, limit: int, after: Cursor | None
) -> Page[Json]:
    """The latest first."""
    query = select(corrections, people.c.name).outerjoin(people)
    query = query.where(corrections.c.league_id == club.row_id)
    if after:
        query = query.where(corrections.c.id < after.time)
    found = db.execute(query.order_by(corrections.c.id.desc()).limit(limit + 1)).all()
    ids = [each for row in found[:limit] for each in (row.before_id, row.result_id)]
    shown = rows_by_id(db, ids, asker_id)
    items = [
        {
            "change": VOIDED if row.is_void else AMENDED,
            "corrected_at": rfc3339(row.corrected_at),
            "by": row.name,
            "before": shown[row.before_id] | {"id": str(row.result_id), "club_id": club.id},
            "now": shown.get(row.result_id),
        }
        for row in found[:limit]
    ]
    return Page(items, Cursor.of_numbers(found[limit - 1].id) if len(found) > limit else None)
