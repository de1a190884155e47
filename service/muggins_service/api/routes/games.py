"""Starting, joining and looking at games."""

from flask import Response

from muggins_engine import Rules, Setup, StackedDeal, preset

from ...model.problems import Problem
from ...model.table import Options
from ...model.views import Json, result_json, view_json
from ...usecases import creating, joining, reading
from ..operations import Access, Blueprint, service
from ..parsing import attempt, credential
from ..replies import reply, reply_update, with_etag
from ..schemas import game, requests

routes = Blueprint("games", "Start a game, join one, and see how it stands.")


@routes.operation(
    "POST",
    "/v1/games",
    body=requests.CreateGameRequest,
    status=201,
    answer=game.CreatedGame,
    access=Access.OPTIONAL,
    problems=("game_not_found",),
    idempotent=True,
)
def create_game(body: Json) -> Response:
    """Start a game

    The answer is seat 0's. If a seat was left open, pass `game.code` to whoever is to take it.
    A repeat whose game has expired since is 404.
    """
    _refuse_credential()
    update, tokens = creating.create_game(
        service(), _game_request(body), attempt("create", body, secret=True)
    )
    response = reply_update(update, 201, tokens=tokens)
    response.headers["Location"] = f"/v1/games/{update.table.id}"
    return response


@routes.operation(
    "POST",
    "/v1/join",
    body=requests.JoinRequest,
    answer=game.JoinedGame,
    access=Access.OPTIONAL,
    problems=("code_not_found", "name_taken"),
    idempotent=True,
)
def join_game(body: Json) -> Response:
    """Join a game by its code

    Takes the first open seat. The game starts, and its code ends, when the table is full.
    """
    _refuse_credential()
    request = joining.JoinRequest(body["code"], body["name"], body.get("auto", {}))
    update, token = joining.join_game(service(), request, attempt("join", body, secret=True))
    return reply_update(update, token=token)


@routes.operation("GET", "/v1/games/<game_id>", answer=game.View, access=Access.OPTIONAL, etag=True)
def get_game(game_id: str) -> Response:
    """See a game

    With a credential, as that seat sees it; without, as a spectator.
    """
    table, viewer, _ = reading.read_game(service(), game_id, credential())
    return with_etag(reply(view_json(table, viewer)))


@routes.operation(
    "GET",
    "/v1/games/<game_id>/events",
    query=requests.EventsQuery,
    answer=game.Update,
    access=Access.OPTIONAL,
    problems=("seq_ahead",),
)
def get_events(query: Json, game_id: str) -> Response:
    """Catch up on a game

    Gives every event past `after`, with the present view.
    """
    return reply_update(reading.read_game(service(), game_id, credential(), query["after"]))


@routes.operation(
    "GET",
    "/v1/games/<game_id>/result",
    answer=game.GameResult,
    access=Access.OPTIONAL,
    problems=("game_not_finished",),
)
def get_result(game_id: str) -> Response:
    """See how a game ended

    Also tells where each side's points came from.
    """
    table, _, log = reading.read_finished_game(service(), game_id, credential())
    return reply(result_json(table, log))


def _refuse_credential() -> None:
    if credential() is not None:
        raise Problem("unauthorized", "A seat's token opens only its own game; leave it out here")


def rules_from(body: Json) -> Rules:
    overrides = dict(body.get("rules", {}))
    return preset(overrides.pop("preset", "standard"), **overrides)


def _game_request(body: Json) -> creating.GameRequest:
    setup = body.get("setup")
    return creating.GameRequest(
        rules_from(body),
        [
            creating.SeatRequest(seat.get("name"), seat.get("bot"), seat.get("auto", {}))
            for seat in body["seats"]
        ],
        Options(recorded=body.get("recorded", True)),
        setup=None if setup is None else _setup(setup),
        seed=(setup or {}).get("seed"),
    )


def _setup(setup: Json) -> Setup:
    deals = [
        StackedDeal(tuple(map(tuple, deal["hands"])), deal["starter"], tuple(deal.get("crib", ())))
        for deal in setup.get("deals", ())
    ]
    scores = tuple(setup["scores"]) if "scores" in setup else None
    return Setup(setup.get("dealer"), scores, tuple(deals))
