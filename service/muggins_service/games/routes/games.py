"""Starting, joining and looking at games."""

from flask import Response

from ...common import Json
from ...http.blueprint import Access, Blueprint, caller, requester, service
from ...http.replies import reply, with_etag
from .. import create, join, reading
from ..schemas import answers, requests
from ..views import result_json, view_json
from . import CLUB_PROBLEMS, GAME_ID, reply_created, reply_update, secret_idempotency

routes = Blueprint("games", "Start a game, join one, and see how it stands.", path=GAME_ID)


@routes.post(
    "/v1/games",
    body=requests.CreateGameRequest,
    status=201,
    answer=answers.CreatedGame,
    access=Access.OPTIONAL,
    problems=("game_not_found", "not_allowed", "blocked", "no_database", *CLUB_PROBLEMS),
    idempotent=True,
)
def create_game(body: Json) -> Response:
    """Start a game

    The answer is the host's. If a seat was left open, pass `game.code` to whoever is to take it.
    With a registered player's key, seat 0 is `verified`. With an app's key, the game is the app's,
    and seat 0 may be of any kind. A repeat whose game has expired or been deleted since is 404.

    A seat that is taken without an account's key is a guest's, whatever its name. A `ref`, a `club`
    or an `invite` needs a key, except from home. Turning `allow.hints` off can't stop a player from
    asking the advice routes. With `allow.auto_count` off, the clock doesn't count for a late seat.

    A side's `series` has the games that count, with a lurch as two. It goes on whenever the same
    people sit on the same sides, in a rematch or through `series_from`, but not from a practice
    game.

    A clock's `autoplay` decides as `novice` would. If the service was down during a decision, that
    time is given back when the deadline comes, with at least a minute (or the whole clock, if
    shorter) from when it came up again. With over an hour left, an outage of under a minute is not
    counted. `join_seconds` runs through outages, and `away_seconds` starts again after one.
    """
    by, rules = requester(), requests.rules_from(body)
    sent = secret_idempotency("create", body, by.player)
    update, tokens = create.create_game(service(), rules, body, by, sent)
    return reply_created(update, tokens=tokens)


@routes.post(
    "/v1/join",
    body=requests.JoinRequest,
    answer=answers.JoinedGame,
    access=Access.OPTIONAL,
    problems=(
        "code_not_found",
        "name_taken",
        "seat_taken",
        "forbidden",
        "blocked",
        "not_allowed",
    ),
    idempotent=True,
)
def join_game(body: Json) -> Response:
    """Join a game by its code

    Takes `seat`, or the first open one. The game starts, and its code ends, when the table is full.
    With the key of the game's app, the name is one of that app's guests.
    """
    by = requester()
    sent = secret_idempotency("join", body, by.player)
    update, token = join.join_game(service(), body, by, sent)
    return reply_update(update, token=token)


@routes.get("/v1/games/<game_id>", answer=answers.View, access=Access.OPTIONAL, etag=True)
def get_game(game_id: str) -> Response:
    """See a game

    As your seat sees it, or as a spectator if you have none. The game's app sees what a spectator
    does, and the code, club, tag and metadata.
    """
    table, viewer, _ = reading.read_game(service(), game_id, caller())
    return with_etag(reply(view_json(table, viewer)))


@routes.get(
    "/v1/games/<game_id>/result",
    answer=answers.GameResult,
    access=Access.OPTIONAL,
    problems=("game_not_finished",),
)
def get_result(game_id: str) -> Response:
    """See how a game ended

    Also tells where each side's points came from.
    """
    table, viewer, log = reading.read_finished_game(service(), game_id, caller())
    return reply(result_json(table, viewer, log))
