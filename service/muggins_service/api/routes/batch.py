"""Many moves in one request. Each takes the path of a single one, and fails on its own."""

from collections import defaultdict
from functools import partial
from typing import Any

from flask import Response
from marshmallow import ValidationError, fields
from msgspec import Raw

from ...model.problems import Problem
from ...model.table import Update
from ...model.views import Json, update_json
from ...usecases import throttles
from ...usecases.moves import Move, make_move
from ...usecases.players import identify
from ...usecases.reading import read_game
from ...usecases.service import Service
from ..errors import as_problem
from ..guards import limited_client
from ..operations import Blueprint, service
from ..parsing import invalid_request, keyed_attempt
from ..replies import encode, problem_json, reply
from ..schemas import batch
from ..schemas.fields import Request
from .moves import MOVES

routes = Blueprint("batch", "For scripts that play many games at once.")

_TRY_AGAIN = 503
_ADDRESS = batch.ItemAddress()
# Knows every field of an item, so that a misspelt `token` is told from a field of another action.
_NAMES = Request.from_dict({name: fields.Raw() for name in batch.BatchItemRequest().fields})()
_BODIES = {name: route.body() for name, route in MOVES.items()} | {"events": batch.EventsItem()}


@routes.operation("POST", "/v1/batch", body=batch.BatchRequest, answer=batch.BatchResults)
def run_batch(body: Json) -> Response:
    """Make up to 200 moves

    Each item has the guarantees of its own route, and a result of its own in the same place.
    Items for one game run in order. To make a batch safe to repeat, give every move an
    `idempotency_key`.
    """
    hosting, items = service(), body["items"]
    throttles.spend(hosting, throttles.BATCH_ITEMS, limited_client(hosting.settings), len(items))
    by_game = defaultdict(list)
    for index, item in enumerate(items):
        game_id = item.get("game_id") if isinstance(item, dict) else None
        by_game[game_id if isinstance(game_id, str) else None].append(index)

    results = [Raw()] * len(items)

    def run_in_order(indexes: list[int]) -> None:
        result: Json = {}
        for index in indexes:
            # An item that is to be sent again holds back the rest, or they would overtake it.
            if result.get("status") != _TRY_AGAIN:
                result = _result_of(hosting, items[index])
            results[index] = Raw(encode(result))

    hosting.store.connection.together([partial(run_in_order, each) for each in by_game.values()])
    return reply({"results": results})


def _result_of(service: Service, item: Any) -> Json:
    try:
        return {"status": 200, "update": update_json(_perform(service, item))}
    except Exception as error:
        problem = as_problem(error)
        return {"status": problem.status, "problem": problem_json(problem)}


def _perform(service: Service, item: Any) -> Update:
    if not isinstance(item, dict):
        raise Problem.invalid(("item", "must be a JSON object"))
    try:
        # Asked only when there is something to tell or to drop, since it costs a third pass.
        if None in item.values() or not item.keys() <= _NAMES.fields.keys():
            item = _NAMES.load(item)
        address = _ADDRESS.load({name: item.pop(name) for name in _ADDRESS.fields if name in item})
        action, token = address["action"], address.get("token")
        body = _BODIES[action].load(item)
    except ValidationError as error:
        raise invalid_request(error.messages) from None

    if action == "events":
        caller = None if token is None else identify(service, token)
        return read_game(service, address["game_id"], caller, body["after"])
    if token is None:
        raise Problem("unauthorized", "A move needs its seat's token")
    key = address.get("idempotency_key")
    attempt = key and keyed_attempt(key, "idempotency_key", (action, body), secret=False)
    move = Move(address["game_id"], token, MOVES[action].action(body), body.get("seen"), attempt)
    return make_move(service, move)
