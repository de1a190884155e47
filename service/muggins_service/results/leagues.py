"""A league is where results are counted together: a club, or all the games outside clubs.

Each app has leagues of its own. A registered player's game at an app's table is in two.
"""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from ..common.names import fold_name
from ..database.tables import leagues, members
from ..games.table import Table
from ..people.person import NO_NAME, Person, league_handle
from ..people.rows import person_id

OWNER, HELPER, MEMBER, OUTSIDER, REMOVED = ROLES = (
    "owner",
    "helper",
    "member",
    "outsider",
    "removed",
)

_FIND = select(leagues.c.id).where(leagues.c.handle == bindparam("handle"))
_MEMBER = select(members.c.role, members.c.merged_into).where(
    members.c.league_id == bindparam("league"), members.c.person_id == bindparam("person")
)


class League(NamedTuple):
    app_id: str | None = None
    club_key: str | None = None

    @property
    def handle(self) -> str:
        return league_handle(*self)

    def has_game(self, table: Table) -> bool:
        return league_handle(table.app_id, table.options.club_key) == self.handle


PUBLIC = League()
# Where an account has its games in apps' clubs. Nobody else reads it.
PRIVATE = League(None, f"{NO_NAME}private")


def leagues_of(person: Person, app_id: str | None) -> list[League]:
    """Where the person's result goes, for a game of this app's."""
    if person.account_id and app_id:
        return [PRIVATE if person.club else PUBLIC, League(app_id, person.club)]
    return [League(person.app_id, person.club)]


def find_league(db: Connection, league: League) -> int | None:
    found: int | None = db.scalar(_FIND, {"handle": league.handle})
    return found


def find_or_add_league(db: Connection, league: League, name: str | None = None) -> int | None:
    """None if the app has been erased. A club needs its `name`, unless that is its key."""
    if found := find_league(db, league):
        return found
    app_id, key = league
    if (owner_id := person_id(db, app_id)) is None and app_id:
        return None
    row: dict[str, object] = {"handle": league.handle, "owner_id": owner_id}
    if key and league != PRIVATE:
        row |= naming(key, name or key) | {"is_homes": not (app_id or key.startswith(NO_NAME))}
    db.execute(leagues.insert(), row)
    return find_league(db, league)


def naming(key: str, name: str) -> dict[str, object]:
    return {"key": fold_name(key), "name": name, "folded_name": fold_name(name)}


def seat_in_club(
    db: Connection, league_id: int, sitter: int, *, is_public: bool, is_named: bool = False
) -> int:
    """Note someone who has sat in its game, and give who gets their result there.

    Anyone can sit down in a public game, so that earns no rights. Nor does being named in a result
    bring back someone who has left.
    """
    whose = {"league_id": league_id, "person_id": sitter}
    found = db.execute(_MEMBER, {"league": league_id, "person": sitter}).first()
    if found is None:
        db.execute(members.insert(), whose | {"role": OUTSIDER if is_public else MEMBER})
    elif found.role == OUTSIDER and not (is_public or is_named):
        db.execute(members.update().filter_by(**whose), {"role": MEMBER})
    return (found and found.merged_into) or sitter


def counted_as(db: Connection, league_id: int | None, person: Person) -> int | None:
    """The id under which the person's results are in the league."""
    own = person_id(db, person.id)
    found = db.execute(_MEMBER, {"league": league_id, "person": own}).first()
    return (found and found.merged_into) or own
