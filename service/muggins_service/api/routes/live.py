"""Following a game as it happens."""

from collections.abc import Iterator
from contextlib import contextmanager
from socket import socket

import gevent
from flask import Response, request

from ...model.credentials import Caller
from ...model.problems import Problem
from ...model.table import Update
from ...model.times import now
from ...model.views import Json, update_json
from ...store.wakeups import Bell
from ...usecases import listening, reading
from ...usecases.listening import Watch
from ...usecases.service import Service
from ..guards import limited_client
from ..operations import Access, Blueprint, caller, required_caller, service
from ..replies import encode, no_content, reply, reply_update
from ..schemas import game, requests

routes = Blueprint("live", "Hear of other seats' moves, by long-polling or server-sent events.")

_READABLE = 1
_STREAM_DOC = {
    "parameters": [
        {
            "name": "Last-Event-ID",
            "in": "header",
            "description": "Takes the place of `after`. `EventSource` sends it when it reconnects.",
            "schema": {"type": "string"},
        }
    ],
    "responses": {"204": {"description": "The game is over and you have every event: stop."}},
}


@routes.operation(
    "GET",
    "/v1/games/<game_id>/events",
    query=requests.EventsQuery,
    answer=game.Update,
    access=Access.OPTIONAL,
    problems=("seq_ahead",),
)
def get_events(query: Json, game_id: str) -> Response:
    """Catch up on a game, or wait for it

    Gives every event past `after`, with the present view. If there is none yet it waits up to
    `wait` seconds for one, and then answers with none.
    """
    watch = Watch(game_id, caller(), query["after"], limited_client(service().settings))
    with _bell_until_client_leaves(_client_socket() if query["wait"] else None) as bell:
        return reply_update(listening.wait_for_events(service(), watch, query["wait"], bell))


@routes.operation(
    "GET",
    "/v1/games/<game_id>/stream",
    query=requests.StreamQuery,
    # With no type, since some tools apply this to the whole body and some to each message.
    answer={"description": "Server-sent events, each with an Update as its `data`."},
    content_type="text/event-stream",
    access=Access.OPTIONAL,
    problems=("seq_ahead",),
    doc=_STREAM_DOC,
)
def stream_events(query: Json, game_id: str) -> Response:
    """Stream a game

    Server-sent events. Each `data` is an Update and each `id` its `seq`; the first comes at once,
    with every event past `after`. Comments are heartbeats. After the game's end the stream waits
    ten minutes for a `rematch` event, and closes.
    """
    who = caller() or (Caller(ticket=query["ticket"]) if "ticket" in query else None)
    first = reading.read_game(service(), game_id, who, _resume_point(query))
    if not first.events and listening.stream_ends_at(service(), first.table) <= now():
        return no_content()
    watch = Watch(game_id, who, first.table.game.seq, limited_client(service().settings))
    listening.check_room(service(), watch)
    frames = _frames(service(), watch, [_frame(first)], _client_socket())
    # The header asks nginx to pass each frame on as it comes.
    headers = {"X-Accel-Buffering": "no"}
    return Response(frames, 200, headers, content_type="text/event-stream", direct_passthrough=True)


@routes.operation("GET", "/v1/games/<game_id>/ticket", answer=game.Ticket, access=Access.REQUIRED)
def get_ticket(game_id: str) -> Response:
    """Get a ticket for this seat's stream

    A browser's `EventSource` can't send headers, so it puts this in the URL instead. A ticket
    shows the seat's cards for as long as the game is kept, and can make no move.
    """
    return reply({"ticket": reading.ticket_for(service(), game_id, required_caller())})


def _resume_point(query: Json) -> int:
    last = request.headers.get("Last-Event-ID", "").strip()
    if last and not (last.isascii() and last.isdigit() and len(last) < 16):
        raise Problem.invalid(("Last-Event-ID", "must be the id of an earlier message"))
    return int(last or query["after"])


def _frames(
    service: Service, watch: Watch, first: list[bytes], client: socket | None
) -> Iterator[bytes]:
    """Thousands of these wait at once, so none holds a frame that it has sent.

    gunicorn keeps what it last wrote until it has the next, hence the empty ones.
    """
    yield b"retry: 1000\n" + first.pop()
    yield b""
    with _bell_until_client_leaves(client) as bell:
        for update in listening.follow_game(service, watch, bell):
            yield _frame(update)
            del update
            yield b""


def _frame(update: Update | None) -> bytes:
    if update is None:
        return b": heartbeat\n\n"
    return b"id: %d\ndata: %b\n\n" % (update.table.game.seq, encode(update_json(update)))


def _client_socket() -> socket | None:
    found: socket | None = request.environ.get("gunicorn.socket")
    return found


@contextmanager
def _bell_until_client_leaves(client: socket | None) -> Iterator[Bell]:
    """A waiting client sends nothing, so a socket that can be read has been closed."""
    bell = Bell()
    if client is None:
        yield bell
        return

    def dismiss() -> None:
        watcher.stop()
        bell.dismiss()

    watcher = gevent.get_hub().loop.io(client.fileno(), _READABLE)
    watcher.start(dismiss)
    try:
        yield bell
    finally:
        watcher.stop()
        watcher.close()
