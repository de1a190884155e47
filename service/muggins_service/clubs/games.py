"""Starting games in a club, and becoming its member by sitting in one."""

from msgspec.structs import replace
from sqlalchemy import Connection, exists, func, select

from ..common.names import fold_name
from ..common.problems import Problem
from ..database.tables import leagues, members
from ..games.clubs import Doorkeeper
from ..games.observers import GameObserver
from ..games.options import Options
from ..games.table import Table
from ..people.owners import Requester
from ..people.person import HOME
from ..people.rows import person_id
from ..ratelimits.limits import Limit
from ..results.leagues import OWNER, REMOVED, League, find_league, find_or_add_league, seat_in_club
from ..service import Service
from .finding import READER, Club, club_to_read

MAX_OWNED = 100
NEW_CLUBS = Limit("new clubs", "120 per minute")
# How long taking a seat waits for the database, before it leaves the rest to a job.
_PATIENCE_SECONDS = 2


class ClubDoor(Doorkeeper):
    def admit(self, service: Service, options: Options, by: Requester, *, runs: bool) -> Options:
        club = club_to_read(service, by, options.club or "")
        if club.role == READER:
            raise Problem("forbidden", "That link only reads the club; give its name or id")
        if runs and not club.is_run_by_caller:
            detail = (
                "Only a club's owner and helpers run its tournaments, enter results or give refs"
            )
            raise Problem("forbidden", detail)
        if club.row_id is None:
            if by.player and by.player.is_visitor and by.owner != HOME:
                raise Problem(
                    "forbidden", "You are in no club of that name, and a visitor owns none"
                )
            NEW_CLUBS.spend(service, by.client)
            service.database.write(_found, club, by)
        elif not club.is_run_by_caller:
            service.database.read(_check_has_owner, club.row_id)
        is_its_name = fold_name(club.name) == fold_name(options.club or "")
        key = club.league.club_key
        return replace(
            options,
            club=options.club if is_its_name else club.name,
            other_club_key=None if fold_name(key or "") == fold_name(club.name) else key,
        )

    def check_rematch(self, service: Service, table: Table) -> None:
        if host := table.seats[0].player_id:
            service.database.read(_check_still_in, League(None, table.options.club_key), host)


def _found(db: Connection, club: Club, by: Requester) -> None:
    if find_league(db, club.league):
        return
    league_id = find_or_add_league(db, club.league, club.name)
    if by.owner == HOME:
        db.execute(leagues.update().where(leagues.c.id == league_id), {"is_homes": True})
    elif not by.app_id and (owner := person_id(db, by.owner)):
        owned = select(func.count()).where(members.c.person_id == owner, members.c.role == OWNER)
        if db.execute(owned).scalar_one() >= MAX_OWNED:
            raise Problem("limit_reached", f"An account owns at most {MAX_OWNED} clubs; leave one")
        db.execute(members.insert(), {"league_id": league_id, "person_id": owner, "role": OWNER})


def _check_has_owner(db: Connection, league_id: int) -> None:
    has_owner = exists().where(members.c.league_id == league_id, members.c.role == OWNER)
    if not db.scalar(select(leagues.c.is_homes | has_owner).where(leagues.c.id == league_id)):
        raise Problem("forbidden", "This club's owner has gone, so it can only be read")


def _check_still_in(db: Connection, league: League, account_id: str) -> None:
    if league_id := find_league(db, league):
        _check_has_owner(db, league_id)
        whose = {"league_id": league_id, "person_id": person_id(db, account_id)}
        if db.scalar(select(members.c.role).filter_by(**whose)) == REMOVED:
            raise Problem("forbidden", "You are no longer in this club; start a game outside it")


class MemberObserver(GameObserver):
    """An account is a member once it sits down, so that it founds no namesake meanwhile."""

    def watches(self, table: Table) -> bool:
        return bool(table.options.club and not table.app and _seated(table))

    def is_affected(self, before: Table, after: Table) -> bool:
        return before.revision == 0 or bool(_seated(after) - _seated(before))

    def sync(self, service: Service, table: Table) -> None:
        def add(db: Connection) -> None:
            options = table.options
            league_id = find_or_add_league(db, League(None, options.club_key), options.club)
            for account_id in _seated(table):
                if league_id and (sitter := person_id(db, account_id)):
                    may_be_anyone = options.public and account_id != table.seats[0].player_id
                    seat_in_club(db, league_id, sitter, is_public=may_be_anyone)

        if not table.finished_at:
            service.database.write_within(_PATIENCE_SECONDS, add)


def _seated(table: Table) -> set[str]:
    return {seat.player_id for seat in table.seats if seat.player_id and not seat.is_invited}
