from functools import partial
from http import HTTPStatus

from flask import Response

from ..common import Json
from ..games.routes import GAME_ID, hold_events
from ..http.blueprint import Access, Blueprint, caller, service
from ..http.replies import etag_of, with_etag
from ..ratelimits.limits import Limit
from .board import Board, read_board
from .png import png_of
from .schemas import BoardQuery
from .svg import board_svg
from .text import board_text

routes = Blueprint("boards", tag="games", path=GAME_ID)

PNG_BOARDS = Limit("PNG boards", "120 per minute", for_apps=5)

_board_route = partial(
    routes.get, query=BoardQuery, access=Access.OPTIONAL, problems=("seq_ahead",), etag=True
)


@_board_route(
    "/v1/games/<game_id>/board.svg", answer={"type": "string"}, content_type="image/svg+xml"
)
def get_board(query: Json, game_id: str) -> Response:
    """See the board

    A picture with both pegs of each side. It needs no credential, so it can go in an `<img>`.
    Any parameter but `seq` is ignored.
    """
    svg = board_svg(_board(query, game_id))
    headers = {"Content-Security-Policy": "default-src 'none'"}
    return with_etag(Response(svg, content_type="image/svg+xml", headers=headers))


@_board_route(
    "/v1/games/<game_id>/board.png",
    answer={"type": "string", "format": "binary"},
    content_type="image/png",
    limit=PNG_BOARDS,
)
def get_board_png(query: Json, game_id: str) -> Response:
    """See the board as a PNG

    The same picture, for chat programs, which don't show SVG. An address may ask 120 times a
    minute. Any parameter but `seq` is ignored.

    Its own font has Latin, Greek, Cyrillic, Hebrew, Arabic, Thai, Devanagari and Georgian. Other
    scripts and emoji need fonts on the service's machine, and are boxes without.
    """
    svg = board_svg(_board(query, game_id))
    response = with_etag(Response(content_type="image/png"), etag_of(b"png" + svg))
    if response.status_code != HTTPStatus.NOT_MODIFIED:
        response.set_data(png_of(svg))
    return response


@_board_route("/v1/games/<game_id>/board.txt", answer={"type": "string"}, content_type="text/plain")
def get_board_text(query: Json, game_id: str) -> Response:
    """See the board as text

    At most 38 columns, for a code block in a chat. Any parameter but `seq` is ignored.
    """
    text = board_text(_board(query, game_id))
    return with_etag(Response(text, content_type="text/plain; charset=utf-8"))


def _board(query: Json, game_id: str) -> Board:
    seq, reserve = query.get("seq"), hold_events().take
    return read_board(service(), game_id, caller(), seq, reserve)
