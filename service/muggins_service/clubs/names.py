"""Which member is meant when someone who runs a club types a name."""

from sqlalchemy import Connection, select

from ..common.names import fold_name
from ..database import AnyRow
from ..database.tables import ERASED, members, people
from ..games.table import Seat
from ..people.account import KINDS, REGISTERED, VISITOR
from ..people.person import Person
from ..results.leagues import HELPER, MEMBER, OWNER, League, find_league


def seat_named(db: Connection, league: League, name: str) -> Seat:
    """A registered member; or else the club's guest; or else the one member who is so called.

    Any other name is a new guest's, so it never reaches the account of an outsider.
    """
    query = select(people, members.c.role, members.c.merged_into)
    query = query.join(members, members.c.person_id == people.c.id).where(
        members.c.league_id == find_league(db, league), people.c.folded_name == fold_name(name)
    )
    found = [row for row in db.execute(query) if _can_be_named(row, league)]
    guests_id = Person(name, None, *league).id
    for some in (
        [row for row in found if row.kind in REGISTERED],
        [row for row in found if row.handle == guests_id],
        found,
    ):
        if len(some) == 1:
            return seat_of(db, league, some[0].merged_into or some[0].id)
    return Seat(name, is_apps_guest=bool(league.app_id))


def _can_be_named(row: AnyRow, league: League) -> bool:
    has_rights = row.role in (OWNER, HELPER, MEMBER) and not league.app_id
    return bool(row.kind not in KINDS or has_rights or row.merged_into)


def seat_of(db: Connection, league: League, sitter: int) -> Seat:
    """For someone who is in one of the club's results."""
    row = db.execute(select(people).filter_by(id=sitter)).one()
    if sitter == ERASED:
        return Seat().erased()
    if row.kind in KINDS:
        return Seat(row.name, player_id=row.handle, is_visitor=row.kind == VISITOR)
    return Seat(row.name, ref=row.ref, is_apps_guest=bool(league.app_id))
