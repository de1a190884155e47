from flask import Response

from ..common import Json
from ..games.routes import GAME_ID, reply_created, reply_update
from ..games.schemas.answers import Update
from ..http.blueprint import Access, Blueprint, client, required_caller, service
from ..http.parsing import idempotency
from ..http.request_fields import EmptyRequest
from . import offers
from .rematch import rematch

routes = Blueprint("rematches", tag="games", path=GAME_ID)


@routes.post(
    "/v1/games/<game_id>/rematch",
    body=EmptyRequest,
    status=201,
    answer=Update,
    access=Access.REQUIRED,
    problems=("host_only", "game_not_finished", "forbidden", "limit_reached"),
    idempotent=True,
)
def start_rematch(body: Json, game_id: str) -> Response:
    """Play again

    Starts a game with the same seats, tokens, rules and options. The other seats learn its id from
    this game's `rematch` event. Asking again gives the same game. The seat of someone who has left
    is open, even if a house bot took it over. A registered player is invited instead of seated if
    the game is rated, or if it was a rematch too and they made no move in it.

    A `setup` is not carried on. The seat of a blocked guest is open, and a blocked player's
    invitation is declined.
    """
    sent = idempotency("rematch")
    return reply_created(rematch(service(), game_id, required_caller(), client(), sent))


@routes.post(
    "/v1/games/<game_id>/offer_rematch",
    body=EmptyRequest,
    answer=Update,
    access=Access.REQUIRED,
    problems=("game_not_finished", "limit_reached"),
)
def offer_rematch(body: Json, game_id: str) -> Response:
    """Ask to play again

    The others hear an `offered_rematch` event, and the host can start the next game. Asking again
    changes nothing.
    """
    return reply_update(offers.offer_rematch(service(), game_id, required_caller()))
