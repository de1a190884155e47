from flask import Response

from ..common import Json
from ..games.routes import GAME_ID, reply_update
from ..games.schemas.answers import Update
from ..http.blueprint import Access, Blueprint, client, required_caller, service
from ..http.parsing import idempotency
from ..ratelimits.limits import Limit
from . import saying, schemas

routes = Blueprint("phrases", tag="games", path=GAME_ID)

MUTINGS = Limit("changes to muting", "120 per minute")


@routes.post(
    "/v1/games/<game_id>/say",
    body=schemas.SayRequest,
    answer=Update,
    access=Access.REQUIRED,
    problems=("limit_reached",),
    idempotent=True,
)
def say_phrase(body: Json, game_id: str) -> Response:
    """Say something

    It makes a `said` event, at any time, even after the end. A seat can say 5 things a minute, and
    30 in a game.
    """
    sent, who = idempotency("say", body), required_caller()
    return reply_update(saying.say(service(), game_id, who, body["phrase"], client(), sent))


@routes.post(
    "/v1/games/<game_id>/mute",
    body=schemas.MuteRequest,
    answer=Update,
    access=Access.REQUIRED,
    limit=MUTINGS,
)
def mute_others(body: Json, game_id: str) -> Response:
    """Mute the other seats

    Their `said` events then have no `phrase` or `say` for you, in this game and its rematches. They
    are not told. Someone whom you block is muted whenever they speak.
    """
    return reply_update(saying.mute(service(), game_id, required_caller(), is_muted=body["muted"]))
