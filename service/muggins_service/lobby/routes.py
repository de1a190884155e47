from flask import Response

from ..common import Json
from ..common.cpu import paced
from ..games.schemas.answers import Games
from ..games.views import view_json
from ..http.blueprint import Blueprint, service
from ..http.paging import LISTS, PageQuery, cursor_in, page_json
from ..http.replies import reply
from .store import LobbyStore

routes = Blueprint("lobby", tag="games")


@routes.get("/v1/lobby", query=PageQuery, answer=Games, limit=LISTS)
def list_lobby(query: Json) -> Response:
    """List public games with an open seat

    The newest first, each as a spectator sees it. Join one with its `code`.
    """
    tables, cursor = service().store(LobbyStore).page(query["limit"], cursor_in(query))
    # A game that has just filled may still be listed.
    views = [view_json(table, None) for table in paced(tables) if table.open_code]
    return reply(page_json(views, cursor))
