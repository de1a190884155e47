import secrets

from flask import Response
from sqlalchemy import Connection

from ..common import Json
from ..common.paging import Cursor
from ..database.tables import leagues
from ..games.schemas.requests import ProofRequest
from ..http.blueprint import Access, Blueprint, PathParameter, client, requester, service
from ..http.paging import LISTS, PageQuery, cursor_in, page_json
from ..http.replies import no_content, reply
from ..people.callers import with_secrets
from ..people.recovery import check_proof
from ..ratelimits.limits import Limit
from ..results.corrections import corrections_page
from ..results.waiting import wait_for_results
from . import members, schemas
from .finding import Club, callers_clubs, club_with_id

CLUB_ID = PathParameter("club_id", "The club's `id`, or to read it its `link`.", "club_not_found")
routes = Blueprint(
    "clubs",
    "A club keeps results together. Naming it in a new game makes it.",
    path=CLUB_ID,
    subpath=PathParameter("member_id", "The member's `id`.", "member_not_found"),
    needs_database=True,
)

CHANGES = Limit("changes to clubs", "60 per minute")
_ONE = "/v1/clubs/<club_id>"
_MEMBER = f"{_ONE}/members/<member_id>"
_CHANGE = {"access": Access.OPTIONAL, "problems": ("forbidden",), "limit": CHANGES}


@routes.get("/v1/clubs", query=PageQuery, answer=schemas.Clubs, access=Access.OPTIONAL, limit=LISTS)
def list_clubs(query: Json) -> Response:
    """List your clubs

    Those that you run or are a member of, and at home also home's. The oldest is first.

    An account owns at most 100.
    """
    (by := requester()).check_has_owner("list your clubs")
    limit, after = query["limit"], cursor_in(query)

    def read(db: Connection) -> Json:
        found = callers_clubs(db, by, leagues.c.id > (after.time if after else 0), limit + 1)
        last = found[limit - 1].row_id if len(found) > limit else None
        items = [_club_json(db, club) for club in found[:limit]]
        return page_json(items, Cursor.of_numbers(last) if last else None)

    return reply(service().database.read(read))


@routes.get(_ONE, answer=schemas.Club, access=Access.OPTIONAL, limit=LISTS)
def get_club(club_id: str) -> Response:
    """See a club"""
    return reply(service().database.read(_club_json, _club(club_id)))


@routes.patch(_ONE, body=schemas.ClubChangeRequest, answer=schemas.Club, **_CHANGE)
def publish_club(body: Json, club_id: str) -> Response:
    """Publish a club, or stop publishing it

    Its owner can. Whoever has the `link` reads its standings, history, records and members.
    """
    members.check_owner(club := _club(club_id), "publish it")
    link = (club.link or f"read_{secrets.token_hex(16)}") if body["published"] else None
    change = leagues.update().where(leagues.c.id == club.row_id).values(link=link)
    service().database.write(lambda db: db.execute(change).rowcount)
    return reply(service().database.read(_club_json, club._replace(link=link)))


@routes.get(
    f"{_ONE}/members", query=PageQuery, answer=schemas.Members, access=Access.OPTIONAL, limit=LISTS
)
def list_members(query: Json, club_id: str) -> Response:
    """List a club's members

    In order of name: the accounts that have sat in its games, and the guests who have a result.
    """
    paging = query["limit"], cursor_in(query)
    return reply(
        page_json(*service().database.read(members.members_page, _settled(club_id), *paging))
    )


@routes.get(
    f"{_ONE}/corrections",
    query=PageQuery,
    answer=schemas.Corrections,
    access=Access.OPTIONAL,
    limit=LISTS,
)
def list_corrections(query: Json, club_id: str) -> Response:
    """List a club's corrections

    Each result that has been amended or voided, the latest change first.
    """
    wanted = _club(club_id), requester().account_id, query["limit"], cursor_in(query)
    return reply(page_json(*service().database.read(corrections_page, *wanted)))


@routes.patch(_MEMBER, body=schemas.RoleRequest, answer=schemas.Member, **_CHANGE)
def set_role(body: Json, club_id: str, member_id: str) -> Response:
    """Name a helper, or let someone in

    The owner can.
    """
    return reply(
        service().database.write(members.set_role, _club(club_id), member_id, body["role"])
    )


@routes.delete(_MEMBER, body=ProofRequest, status=204, answer=None, **_CHANGE)
def remove_member(body: Json, club_id: str, member_id: str) -> Response:
    """Remove a member, or leave

    Their results stay. Someone whom the owner removes has no rights until the owner lets them in
    again. If the owner leaves, the club passes to a helper, or else can only be read. That can't
    be undone, so an owner who has a password must send it.

    Someone who removes themselves comes back by playing.
    """
    club, player = _club(club_id), requester().player
    if player and service().database.read(members.is_owner, club, member_id, player.id):
        check_proof(service(), with_secrets(service(), player), body, client(), "leave your club")
    service().database.write(members.remove, club, member_id, player.id if player else None)
    return no_content()


@routes.post(f"{_MEMBER}/merge", body=schemas.MergeRequest, answer=schemas.Member, **_CHANGE)
def merge_members(body: Json, club_id: str, member_id: str) -> Response:
    """Merge two members who are one person

    The owner can. This guest's or visitor's results in the club go to the other member, and so do
    any that they get there later. It can't be undone.

    A visitor who is merged then has no rights of their own. Two who have played in one game can't
    be merged.
    """
    return reply(
        service().database.write(members.merge, _settled(club_id), member_id, body["into"])
    )


def _club(club_id: str) -> Club:
    return club_with_id(service(), requester(), club_id)


def _settled(club_id: str) -> Club:
    """Once the games that have just ended have their results."""
    club = _club(club_id)
    wait_for_results(service(), club.league.has_game)
    return club


def _club_json(db: Connection, club: Club) -> Json:
    shown = {"id": club.id, "name": club.name, "owner": members.owners_name(db, club)}
    return shown | {"home": club.is_homes, "role": club.role, "link": club.link}
