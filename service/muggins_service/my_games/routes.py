from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from socket import socket

from flask import Response
from msgspec import convert

from ..common import Json
from ..common.cpu import paced
from ..common.problems import Problem
from ..games.attendance import note_shown
from ..games.schemas.answers import Games
from ..games.table import Table
from ..games.views import view_json
from ..http.blueprint import Access, Blueprint, account, client, required_account, service
from ..http.paging import LISTS, cursor_in, page_json
from ..http.replies import encode, reply
from ..http.streams import (
    HEARTBEAT_FRAME,
    RETRY_LINE,
    client_socket,
    last_event_id,
    listener_until_client_leaves,
    reply_stream,
)
from ..listening.waiting import Audience, check_room, long_poll
from ..people.account import Player
from ..people.callers import Caller, account_ticket, authenticate_ticket
from ..service import Service
from ..tournaments.access import role_of
from ..tournaments.tournament import Tournament
from ..tournaments.views import tournament_json
from . import schemas
from .following import News, Reader, audience_of, follow_account
from .listing import Filters, games_of
from .places import viewer_for

routes = Blueprint("my_games", tag="players", needs_database=True)


@routes.get(
    "/v1/me/games", query=schemas.MyGamesQuery, answer=Games, access=Access.REQUIRED, limit=LISTS
)
def list_my_games(query: Json) -> Response:
    """List your games

    Each as your seat sees it, or as an app does. First come those that await you, the soonest to
    time out or expire first; then the others in play; then the finished, latest first.

    Where filters are combined, a page looks at up to 200 games more than its `limit`. A registered
    player's search by `tag` or `name` looks through 2,000 finished games at a time. So a page can
    be short or empty with more to come.
    """
    player, filters = required_account(), convert(query, Filters)
    read = partial(games_of, service(), player, filters, query["limit"], cursor_in(query))
    audience, seconds = audience_of(player, client()), query["wait"]
    with listener_until_client_leaves(client_socket() if seconds else None) as listener:
        page = long_poll(
            service(), audience, seconds, listener, read, lambda it: it.items or it.cursor
        )
    views = [_view(service(), table, player) for table in paced(page.items)]
    return reply(page_json(views, page.cursor))


@routes.get(
    "/v1/me/stream",
    query=schemas.AccountStreamQuery,
    answer={"description": "Server-sent events, each with a View as its `data`."},
    headers={"Last-Event-ID": "Takes the place of `after`. `EventSource` sends it by itself."},
    content_type="text/event-stream",
    # A ticket will do instead, and the spec has no way to say so.
    access=Access.OPTIONAL,
    limit=LISTS,
)
def stream_my_games(query: Json) -> Response:
    """Stream your games

    Server-sent events, for your key or a `ticket`. Each `data` is a View. The stream opens with
    every game that awaits you, and then sends a game when it invites or awaits you, starts or ends.
    An app is sent every change of its games. Changes that come close together may be sent as one,
    and a view may come twice. Comments are heartbeats.

    Open it again with the last `id` that you had, and it also sends each game that has had news
    since, even one that has ended.

    A game that has been deleted, or in which you have lost your seat, is not sent.
    """
    if "ticket" in query:
        player = account() or authenticate_ticket(service(), query["ticket"])
    else:
        player = required_account()
    check_room(service(), client())
    resumed = last_event_id(query.get("after"))
    reader = Reader(service(), player, resumed, with_invitations=query["tournaments"])
    audience = audience_of(player, client())
    return reply_stream(_frames(service(), player, reader, audience, client_socket()))


@routes.get("/v1/me/ticket", answer=schemas.AccountTicket, access=Access.REQUIRED)
def get_account_ticket() -> Response:
    """Get a ticket for your stream

    A browser's `EventSource` can't send headers, so it puts this in the URL instead. It shows all
    your games as you see them, can make no move, and lasts as long as this key.
    """
    player = required_account()
    return reply({"ticket": account_ticket(player, player.key)})


def _frames(
    service: Service, player: Player, reader: Reader, audience: Audience, peer: socket | None
) -> Iterator[bytes]:
    """gunicorn keeps what it last wrote until it has the next, hence the empty ones."""
    yield RETRY_LINE + HEARTBEAT_FRAME
    with suppress(Problem), listener_until_client_leaves(peer) as listener:
        for news in follow_account(service, reader, audience, listener):
            yield _frame(service, player, news) if news else HEARTBEAT_FRAME
            del news
            yield b""


def _frame(service: Service, player: Player, news: News) -> bytes:
    about, mark = news.about, b"id: %d\n" % news.mark
    if isinstance(about, Tournament):
        role = role_of(service, about, Caller(player=player))
        shown = tournament_json(about, role, service.settings, "lists")
        return mark + b"event: tournament\ndata: %b\n\n" % encode(shown)
    if about and viewer_for(about, player.id) is not None:
        return mark + b"data: %b\n\n" % encode(_view(service, about, player))
    return mark + b"\n"


def _view(service: Service, table: Table, player: Player) -> Json:
    note_shown(service, table, viewer := viewer_for(table, player.id))
    return view_json(table, viewer)
