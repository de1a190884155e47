"""The routes of a game, and what features' routes for a game share with them."""

from flask import Response

from ...http.blueprint import PathParameter
from ...http.replies import reply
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
