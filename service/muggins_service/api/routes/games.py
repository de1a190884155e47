"""Starting, joining and looking at games."""

from flask import Response
from msgspec import convert

from muggins_engine import Rules, Setup, StackedDeal, preset

from ...model.board import board_svg
from ...model.table import Options, Update
from ...model.views import Json, result_json, view_json
from ...usecases import creating, joining, lists, reading, rematches, throttles
from ..guards import limited_client
from ..operations import Access, Blueprint, caller, service
from ..paging import page_json, place_in
from ..parsing import attempt, credential, required_credential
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
    limit=throttles.NEW_GAMES,
    idempotent=True,
)
def create_game(body: Json) -> Response:
    """Start a game

    The answer is seat 0's. If a seat was left open, pass `game.code` to whoever is to take it.
    With a registered player's key, seat 0 is `verified`.
    A repeat whose game has expired since is 404.
    """
    key = credential()
    asked = attempt("create", body, key is not None, secret=True)
    update, tokens = creating.create_game(service(), _game_request(body), key, asked)
    return _created(update, tokens=tokens)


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
    key, switches = credential(), body.get("auto", {})
    request = joining.JoinRequest(
        body["code"], body["name"], switches, key, limited_client(service().settings)
    )
    asked = attempt("join", body, key is not None, secret=True)
    update, token = joining.join_game(service(), request, asked)
    return reply_update(update, token=token)


@routes.operation("GET", "/v1/games/<game_id>", answer=game.View, access=Access.OPTIONAL, etag=True)
def get_game(game_id: str) -> Response:
    """See a game

    With a credential, as that seat sees it; without, as a spectator.
    """
    table, viewer, _ = reading.read_game(service(), game_id, caller())
    return with_etag(reply(view_json(table, viewer)))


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
    table, _, log = reading.read_finished_game(service(), game_id, caller())
    return reply(result_json(table, log))


@routes.operation(
    "GET",
    "/v1/games/<game_id>/board.svg",
    answer={"type": "string"},
    content_type="image/svg+xml",
    access=Access.OPTIONAL,
    etag=True,
)
def get_board(game_id: str) -> Response:
    """See the board

    A picture with both pegs of each side. It needs no credential, so it can go in an `<img>`.
    """
    table = reading.read_game(service(), game_id, caller()).table
    headers = {"Content-Security-Policy": "default-src 'none'"}
    return with_etag(Response(board_svg(table), content_type="image/svg+xml", headers=headers))


@routes.operation(
    "POST",
    "/v1/games/<game_id>/rematch",
    body=requests.EmptyRequest,
    status=201,
    answer=game.Update,
    access=Access.REQUIRED,
    problems=("host_only", "game_not_finished"),
    limit=throttles.NEW_GAMES,
    idempotent=True,
)
def start_rematch(body: Json, game_id: str) -> Response:
    """Play again

    Starts a game with the same seats, tokens, rules and options. The other seats learn its id from
    this game's `rematch` event. Asking again gives the same game.
    """
    asked = attempt("rematch")
    return _created(rematches.start_rematch(service(), game_id, required_credential(), asked))


@routes.operation(
    "GET", "/v1/lobby", query=requests.PageQuery, answer=game.Games, limit=throttles.LISTS
)
def list_lobby(query: Json) -> Response:
    """List public games with an open seat

    The newest first, each as a spectator sees it. Join one with its `code`.
    """
    page = lists.lobby(service(), query["limit"], place_in(query))
    return reply(page_json(page, [view_json(table, None) for table in page.items]))


def _created(update: Update, **more: object) -> Response:
    response = reply_update(update, 201, **more)
    response.headers["Location"] = f"/v1/games/{update.table.id}"
    return response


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
        convert(body, Options),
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
