"""Registered players, and everyone's records."""

from flask import Response

from ...model.views import Json, view_json
from ...usecases import lists, players, throttles
from ..operations import Access, Blueprint, service
from ..paging import page_json, place_in
from ..parsing import attempt, required_credential
from ..replies import reply
from ..schemas import game, people, requests

routes = Blueprint(
    "players", "Records for anyone, and keys for those who want a name of their own."
)


@routes.operation(
    "POST",
    "/v1/players",
    body=requests.RegisterRequest,
    status=201,
    answer=people.PlayerKey,
    problems=("name_taken",),
    limit=throttles.NEW_KEYS,
    idempotent=True,
)
def register_player(body: Json) -> Response:
    """Register a name

    Send the key as the credential when you create or join a game under this name. The seat is then
    `verified`, can be played with the key, and feeds a record that no guest can touch.
    """
    player, key = players.register(service(), body["name"], attempt("register", secret=True))
    return reply({"name": player.name, "key": key}, 201)


@routes.operation(
    "POST",
    "/v1/me/key",
    body=requests.EmptyRequest,
    answer=people.PlayerKey,
    access=Access.REQUIRED,
    limit=throttles.NEW_KEYS,
    idempotent=True,
)
def rotate_key(body: Json) -> Response:
    """Replace your key

    The old one stops working. Send an `Idempotency-Key`: if the answer is lost, a repeat with it
    and the old key is the only way to learn the new one.
    """
    asked = attempt("rotate", secret=True)
    player, key = players.rotate_key(service(), required_credential(), asked)
    return reply({"name": player.name, "key": key})


@routes.operation(
    "GET",
    "/v1/me/games",
    query=requests.MyGamesQuery,
    answer=game.Games,
    access=Access.REQUIRED,
    limit=throttles.LISTS,
)
def list_my_games(query: Json) -> Response:
    """List your games

    Each as your seat sees it. First come those that await you, the soonest to time out or expire
    first; then the others in play; then the finished, latest first.
    """
    page = lists.games_of_player(
        service(), required_credential(), query.get("waiting"), query["limit"], place_in(query)
    )
    return reply(page_json(page, [view_json(table, seat) for table, seat in page.items]))


@routes.operation(
    "GET",
    "/v1/records",
    query=requests.RecordsQuery,
    answer=people.Record,
    limit=throttles.LISTS,
)
def get_record(query: Json) -> Response:
    """See someone's wins and losses

    In all, and against each opponent in order of name. A name with no games has zeros.
    """
    whose = query["name"], query.get("club"), query["verified"]
    totals, page = lists.record_of(service(), *whose, query["limit"], place_in(query))
    items = [opponent._asdict() | standing._asdict() for opponent, standing in page.items]
    return reply(totals._asdict() | page_json(page, items))
