from flask import Response

from ..common import Json
from ..games.routes import GAME_ID, reply_update
from ..games.schemas.answers import Update
from ..games.schemas.requests import TagRequest
from ..http.blueprint import Access, Blueprint, required_caller, service
from ..http.parsing import idempotency
from .retagging import retag

routes = Blueprint("tags", tag="games", path=GAME_ID)


@routes.patch(
    "/v1/games/<game_id>",
    body=TagRequest,
    answer=Update,
    access=Access.REQUIRED,
    problems=("host_only", "limit_reached"),
    idempotent=True,
)
def change_game(body: Json, game_id: str) -> Response:
    """Change a game's tag or metadata

    For its host, at any time, as to note that a result has been posted. Each field that is given is
    replaced whole. This makes no event.
    """
    return reply_update(
        retag(service(), game_id, required_caller(), body, idempotency("tag", body))
    )
