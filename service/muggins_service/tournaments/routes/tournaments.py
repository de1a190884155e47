import time
from collections.abc import Iterator
from contextlib import suppress
from socket import socket

import gevent
from flask import Response

from ...clubs.finding import club_with_id
from ...clubs.routes import CLUB_ID
from ...common import Json
from ...common.cpu import paced
from ...common.paging import Page
from ...common.problems import Problem
from ...games.options import required
from ...games.routes import CLUB_PROBLEMS, secret_idempotency
from ...games.schemas.requests import rules_from
from ...http.blueprint import (
    Access,
    Blueprint,
    caller,
    client,
    requester,
    required_account,
    required_caller,
    service,
)
from ...http.paging import LISTS, PageQuery, cursor_in, page_json
from ...http.parsing import idempotency, required_credential
from ...http.replies import encode, no_content, reply, with_etag
from ...http.spreadsheets import reply_csv, wants_csv
from ...http.streams import (
    HEARTBEAT_FRAME,
    RETRY_LINE,
    client_socket,
    listener_until_client_leaves,
    reply_stream,
)
from ...idempotency import scoped
from ...idempotency.once import is_repeat, note_done
from ...listening.waiting import check_room
from ...people.account import Player
from ...people.callers import Caller
from ...ratelimits.limits import Limit
from ...results.waiting import wait_for_results
from ...service import Service
from .. import creating, following, organising, removing, schemas, starting
from ..access import Role, check_organiser
from ..loading import TournamentNotFound, load
from ..tournament import Tournament
from ..views import standings_json, tournament_json
from . import ONE, TOURNAMENT_ID, as_it_stands, json_for, role_in

routes = Blueprint(
    "tournaments",
    "A round robin or a knockout, online or on real boards, which keeps its own table.",
    path=TOURNAMENT_ID,
    needs_database=True,
)
club_routes = Blueprint("club_tournaments", tag="clubs", path=CLUB_ID, needs_database=True)

# Enough for a whole field on one network to look after each game.
READS = Limit("reads of tournaments", "3000 per minute")
_COLUMNS = tuple(schemas.ScoreCard().fields)
# A stream waits after each message, so that a large field's are not sent faster than this.
_BYTES_A_SECOND = 100_000


@routes.post(
    "/v1/tournaments",
    body=schemas.CreateTournamentRequest,
    status=201,
    answer=schemas.CreatedTournament,
    access=Access.OPTIONAL,
    problems=("tournament_not_found", "not_allowed", "blocked", *CLUB_PROBLEMS),
    idempotent=True,
)
def create_tournament(body: Json) -> Response:
    """Create a tournament

    Hand each entrant their token, or share `tournament.code`. Nothing is played until the start.
    A key that is sent here is the organiser's too, as are those of its club's owner and helpers.
    With an app's, the names are its guests.

    Its online games have `concession: scored`, and no host or rematch. Two house bots play by
    themselves. A rated tournament takes only registered players and house bots. On boards outside a
    club, results count only in the tournament, and for its app if it has one.

    At `starts_at`, a field that can't play `games` each plays the most that it can. With fewer than
    two entrants, the start is left to the organiser.
    """
    by = requester()
    creator = by.player
    sent = secret_idempotency("create tournament", body, creator)
    scored = required(body.get("rules", {}), "rules.", "a tournament", concession="scored")
    rules = rules_from(body | {"rules": scored})
    created, token, tokens = creating.create(service(), rules, body, by, sent)
    role = role_in(created, Caller(player=creator)) if creator else Role(is_organiser=True)
    shown: Json = {"tournament": json_for(created, role), "token": token}
    shown["tokens"] = [each[0] for each in tokens]
    shown["partner_tokens"] = [each[-1] if len(each) > 1 else None for each in tokens]
    response = reply(shown, 201)
    response.headers["Location"] = f"/v1/tournaments/{created.id}"
    return response


@routes.get(
    ONE,
    query=schemas.TournamentQuery,
    answer=schemas.Tournament,
    access=Access.OPTIONAL,
    limit=READS,
    etag=True,
    csv=True,
)
def get_tournament(query: Json, tournament_id: str) -> Response:
    """See a tournament

    With `Accept: text/csv` the answer is its standings, as a spreadsheet.
    """
    omit = None if wants_csv() else query.get("omit")
    wait_for_results(service(), lambda table: table.tournament_id == tournament_id)
    tournament = load(service(), tournament_id, with_draw=not omit)
    role = role_in(tournament, caller())
    if wants_csv():
        rows = [[row[name] for name in _COLUMNS] for row in standings_json(tournament)]
        return with_etag(reply_csv(_COLUMNS, rows, None))
    return with_etag(reply(json_for(tournament, role, omit)))


@routes.patch(
    ONE,
    body=schemas.TournamentChangeRequest,
    answer=schemas.Tournament,
    access=Access.REQUIRED,
    problems=("forbidden", "wrong_phase"),
    limit=LISTS,
)
def change_tournament(body: Json, tournament_id: str) -> Response:
    """Open or close a tournament's entries, or set its start

    The organiser can. A round robin can be opened again after its start, for latecomers.
    """
    who = required_caller()
    organising.set_options(service(), tournament_id, body, who, client())
    return reply(as_it_stands(tournament_id, who))


@routes.delete(
    ONE, status=204, answer=None, access=Access.REQUIRED, problems=("forbidden",), idempotent=True
)
def delete_tournament(tournament_id: str) -> Response:
    """Delete a tournament

    No more games are begun. Those in play go on, and what its games added to records stays.
    """
    who, sent = (
        required_caller(),
        scoped(idempotency("delete", tournament_id), required_credential()),
    )
    try:
        tournament = load(service(), tournament_id)
    except TournamentNotFound:
        if is_repeat(service(), sent):
            return no_content()
        raise
    check_organiser(service(), tournament, who, "delete the tournament")
    note_done(service(), sent)
    note_done(service(), creating.deletion_of(tournament_id))
    removing.delete(service(), tournament)
    return no_content()


@routes.get(
    f"{ONE}/stream",
    query=schemas.TournamentQuery,
    answer={"description": "Server-sent events, each with a Tournament as its `data`."},
    content_type="text/event-stream",
    access=Access.OPTIONAL,
    limit=LISTS,
)
def stream_tournament(query: Json, tournament_id: str) -> Response:
    """Stream a tournament

    Server-sent events. Each `data` is the whole Tournament: at once, and whenever it differs. The
    stream closes after one that is `finished`; close your end then too. To reconnect, just open it
    again. With `omit=lists` it is quiet until your next game opens. Comments are heartbeats.
    """
    who = caller()
    role_in(load(service(), tournament_id), who)
    check_room(service(), client())
    omit = query.get("omit")
    return reply_stream(_frames(service(), tournament_id, who, client(), omit, client_socket()))


@routes.post(
    f"{ONE}/start",
    body=schemas.StartRequest,
    answer=schemas.Tournament,
    access=Access.REQUIRED,
    problems=("forbidden", "wrong_phase"),
    limit=LISTS,
    idempotent=True,
)
def start_tournament(body: Json, tournament_id: str) -> Response:
    """Start a tournament

    The organiser closes the entries, and the first games open. `games` takes the place of what was
    given at creation, now that the field is known. Asking again changes nothing.

    Where registered players have entered, `games` can be raised only as far as 24, and not at all
    if it is rated.
    """
    who = required_caller()
    starting.start(service(), tournament_id, who, body.get("games"), client())
    return reply(as_it_stands(tournament_id, who))


@routes.get(
    "/v1/me/tournaments",
    query=schemas.MyTournamentsQuery,
    answer=schemas.Tournaments,
    access=Access.REQUIRED,
    limit=LISTS,
)
def list_my_tournaments(query: Json) -> Response:
    """List your tournaments

    Those that you run, have entered or are invited to, the latest first. A page may be short.
    """
    player = required_account()
    return _reply_page(following.tournaments_of(service(), player, query, cursor_in(query)), player)


@club_routes.get(
    "/v1/clubs/<club_id>/tournaments",
    query=PageQuery,
    answer=schemas.Tournaments,
    access=Access.OPTIONAL,
    limit=LISTS,
)
def list_club_tournaments(query: Json, club_id: str) -> Response:
    """List a club's tournaments

    The latest first. Its `link` is shown only those that have started, and are closed.
    """
    club = club_with_id(service(), by := requester(), club_id)
    page = following.tournaments_in(service(), club, query["limit"], cursor_in(query))
    return _reply_page(page, by.player)


def _reply_page(page: Page[Tournament], player: Player | None) -> Response:
    who = Caller(player=player) if player else None
    items = [json_for(each, role_in(each, who), "lists") for each in paced(page.items)]
    return reply(page_json(items, page.cursor))


def _frames(
    service: Service,
    tournament_id: str,
    who: Caller | None,
    client: str | None,
    omit: str | None,
    peer: socket | None,
) -> Iterator[bytes]:
    """gunicorn keeps what it last wrote until it has the next, hence the empty ones."""
    yield RETRY_LINE + HEARTBEAT_FRAME
    latest, sent_at = None, time.monotonic()
    with suppress(Problem), listener_until_client_leaves(peer) as listener:
        for found in following.follow(service, tournament_id, who, client, listener, not omit):
            frame = HEARTBEAT_FRAME
            if found:
                frame = b"data: %b\n\n" % encode(tournament_json(*found, service.settings, omit))
                if latest == (latest := hash(frame)):
                    # Changes that this listener isn't shown keep putting its heartbeat off.
                    if time.monotonic() - sent_at < service.settings.heartbeat_seconds:
                        continue
                    frame = HEARTBEAT_FRAME
            yield frame
            sent_at = time.monotonic()
            pause = len(frame) / _BYTES_A_SECOND
            del frame, found
            yield b""
            gevent.sleep(pause)
