"""The routes of a game, and what features' routes for a game share with them."""

from flask import Response, after_this_request

from ...http.blueprint import PathParameter, client
from ...http.replies import reply
from ...ratelimits.shares import Hold
from ..limits import UNSENT_EVENTS
from ..table import Update
from ..views import update_json

GAME_ID = PathParameter(
    "game_id", "The game's `id`.", "game_not_found", ("create_game", "$response.body#/game/id")
)


def reply_update(update: Update, status: int = 200, **more: object) -> Response:
    return reply(update_json(update) | more, status)


def reply_created(update: Update, **more: object) -> Response:
    response = reply_update(update, 201, **more)
    response.headers["Location"] = f"/v1/games/{update.table.id}"
    return response


def hold_events() -> Hold:
    """For `read_game` to reserve events with. They count until the answer has been sent."""
    hold = Hold(UNSENT_EVENTS, client())

    @after_this_request
    def release_when_sent(response: Response) -> Response:
        response.call_on_close(hold.release)
        return response

    return hold
