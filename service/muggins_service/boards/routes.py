from flask import Response

from ..games.reading import read_game
from ..games.routes import GAME_ID
from ..http.blueprint import Access, Blueprint, caller, service
from ..http.replies import with_etag
from .svg import board_svg

routes = Blueprint("boards", tag="games", path=GAME_ID)


@routes.get(
    "/v1/games/<game_id>/board.svg",
    answer={"type": "string"},
    content_type="image/svg+xml",
    access=Access.OPTIONAL,
    etag=True,
)
def get_board(game_id: str) -> Response:
    """See the board

    A picture with both pegs of each side. It needs no credential, so it can go in an `<img>`.
    """
    table = read_game(service(), game_id, caller()).table
    headers = {"Content-Security-Policy": "default-src 'none'"}
    return with_etag(Response(board_svg(table), content_type="image/svg+xml", headers=headers))
