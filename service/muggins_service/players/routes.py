from flask import Response

from ..accounts.callers import authenticate
from ..common import Json
from ..common.cpu import paced
from ..games.schemas.answers import Games
from ..games.views import view_json
from ..http.blueprint import Access, Blueprint, client, service
from ..http.paging import LISTS, cursor_in, page_json
from ..http.parsing import idempotency, required_credential
from ..http.replies import reply
from ..http.request_fields import EmptyRequest
from . import registration, schemas
from .my_games import games_of

routes = Blueprint(
    "players", "Records for anyone, and keys for those who want a name of their own."
)


@routes.post(
    "/v1/players",
    body=schemas.RegisterRequest,
    status=201,
    answer=schemas.PlayerKey,
    problems=("name_taken",),
    idempotent=True,
)
def register_player(body: Json) -> Response:
    """Register a name

    Send the key as the credential when you create or join a game under this name. The seat is then
    `verified`, can be played with the key, and feeds a record that no guest can touch.
    """
    sent = idempotency("register", secret=True)
    player, player_key = registration.register(service(), body["name"], client(), sent)
    return reply({"name": player.name, "key": player_key}, 201)


@routes.post(
    "/v1/me/key",
    body=EmptyRequest,
    answer=schemas.PlayerKey,
    access=Access.REQUIRED,
    idempotent=True,
)
def rotate_key(body: Json) -> Response:
    """Replace your key

    The old one stops working. Send an `Idempotency-Key`: if the answer is lost, a repeat with it
    and the old key is the only way to learn the new one.
    """
    sent = idempotency("rotate", secret=True)
    player, player_key = registration.rotate_key(service(), required_credential(), client(), sent)
    return reply({"name": player.name, "key": player_key})


@routes.get(
    "/v1/me/games", query=schemas.MyGamesQuery, answer=Games, access=Access.REQUIRED, limit=LISTS
)
def list_my_games(query: Json) -> Response:
    """List your games

    Each as your seat sees it. First come those that await you, the soonest to time out or expire
    first; then the others in play; then the finished, latest first.
    """
    player = authenticate(service(), required_credential())
    page = games_of(service(), player.id, query.get("waiting"), query["limit"], cursor_in(query))
    views = [view_json(table, seat) for table, seat in paced(page.items)]
    return reply(page_json(views, page.cursor))
