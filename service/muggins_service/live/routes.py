from collections.abc import Iterator
from contextlib import suppress
from socket import socket

from flask import Response

from ..common import Json
from ..common.problems import Problem
from ..common.times import now
from ..games.access import acting_seat, seat_ticket
from ..games.reading import read_game
from ..games.routes import GAME_ID, hold_events, reply_update
from ..games.schemas import answers
from ..games.table import Update
from ..games.views import update_json
from ..http.blueprint import Access, Blueprint, caller, client, required_caller, service
from ..http.replies import encode, no_content, reply
from ..http.streams import (
    HEARTBEAT_FRAME,
    RETRY_LINE,
    client_socket,
    last_event_id,
    listener_until_client_leaves,
    reply_stream,
)
from ..listening.waiting import check_room
from ..people.callers import Caller
from ..ratelimits.quotas import Hold
from ..service import Service
from . import listening, schemas
from .listening import Watch

routes = Blueprint(
    "live", "Hear of other seats' moves, by long-polling or server-sent events.", path=GAME_ID
)

_RESUME = "Takes the place of `after`. `EventSource` sends it when it reconnects."


@routes.get(
    "/v1/games/<game_id>/events",
    query=schemas.EventsQuery,
    answer=answers.Update,
    access=Access.OPTIONAL,
    problems=("seq_ahead",),
)
def get_events(query: Json, game_id: str) -> Response:
    """Catch up on a game, or wait for it

    Gives every event past `after`, with the present view. If there is none yet it waits up to
    `wait` seconds for one, and then answers with none.
    """
    watch = Watch(game_id, caller(), query["after"], client())
    peer = client_socket() if query["wait"] else None
    with listener_until_client_leaves(peer) as listener:
        update = listening.wait_for_events(service(), watch, query["wait"], listener, hold_events())
    return reply_update(update)


@routes.get(
    "/v1/games/<game_id>/stream",
    query=schemas.StreamQuery,
    # With no type, since some tools apply this to the whole body and some to each message.
    answer={"description": "Server-sent events, each with an Update as its `data`."},
    content_type="text/event-stream",
    access=Access.OPTIONAL,
    problems=("seq_ahead",),
    headers={"Last-Event-ID": _RESUME},
    other_answers={204: "The game is over and you have every event: stop."},
)
def stream_events(query: Json, game_id: str) -> Response:
    """Stream a game

    Server-sent events. Each `data` is an Update and each `id` its `seq`; the first comes at once,
    with every event past `after`. Comments are heartbeats. After the game's end the stream waits
    ten minutes for a `rematch` event, and closes.

    A reconnect after that gets 204.
    """
    who = caller() or (Caller(ticket=query["ticket"]) if "ticket" in query else None)
    unsent = hold_events()
    first = read_game(service(), game_id, who, last_event_id(query["after"]) or 0, unsent.take)
    if not first.events and listening.stream_ends_at(service(), first.table) <= now():
        return no_content()
    watch = Watch(game_id, who, first.table.game.seq, client())
    check_room(service(), client())
    return reply_stream(_frames(service(), watch, [_frame(first)], unsent, client_socket()))


@routes.get("/v1/games/<game_id>/ticket", answer=schemas.Ticket, access=Access.REQUIRED)
def get_ticket(game_id: str) -> Response:
    """Get a ticket for this seat's stream

    A browser's `EventSource` can't send headers, so it puts this in the URL instead. A ticket
    shows the seat's cards for as long as the credential that asks is good, and can make no move.
    """
    table, viewer, _ = read_game(service(), game_id, who := required_caller())
    return reply({"ticket": seat_ticket(table, acting_seat(table, viewer), who)})


def _frames(
    service: Service, watch: Watch, first: list[bytes], unsent: Hold, peer: socket | None
) -> Iterator[bytes]:
    """Thousands of these wait at once, so none holds a frame that it has sent.

    gunicorn keeps what it last wrote until it has the next, hence the empty ones.
    """
    with unsent:
        yield RETRY_LINE + first.pop()
        yield b""
    # Others may have taken the address's last places meanwhile. Then a reconnect is told so.
    with suppress(Problem), listener_until_client_leaves(peer) as listener:
        for update in listening.follow_game(service, watch, listener):
            yield _frame(update)
            del update
            yield b""


def _frame(update: Update | None) -> bytes:
    if update is None:
        return HEARTBEAT_FRAME
    return b"id: %d\ndata: %b\n\n" % (update.table.game.seq, encode(update_json(update)))
