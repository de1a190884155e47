from flask import Response
from msgspec import convert

from ..common import Json
from ..common.cpu import paced
from ..common.paging import Page
from ..games.schemas.answers import Games
from ..games.table import Table
from ..games.views import view_json
from ..http.blueprint import Blueprint, service
from ..http.paging import LISTS, cursor_in, page_json
from ..http.replies import reply
from . import schemas
from .searching import Filters, games_in_play, open_games

routes = Blueprint("lobby", tag="games")


@routes.get("/v1/lobby", query=schemas.LobbyQuery, answer=Games, limit=LISTS)
def list_lobby(query: Json) -> Response:
    """List public games with an open seat

    The newest first, each as a spectator sees it. Join one with its `code`. A rated game is left
    out while its host is away. A page may be short.

    A host is there while online, or for 90 seconds after reading the game.
    """
    return _reply(open_games(service(), convert(query, Filters), query["limit"], cursor_in(query)))


@routes.get("/v1/games", query=schemas.PublicGamesQuery, answer=Games, limit=LISTS)
def list_games_in_play(query: Json) -> Response:
    """List public games in play

    Each as a spectator sees it. Rated games come first, the strongest table first, and then the
    rest, the newest first. A page may be short.
    """
    filters = convert(query, Filters)
    return _reply(games_in_play(service(), filters, query["limit"], cursor_in(query)))


def _reply(page: Page[Table]) -> Response:
    return reply(page_json([view_json(table, None) for table in paced(page.items)], page.cursor))
