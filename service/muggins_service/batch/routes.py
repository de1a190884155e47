from collections import defaultdict
from functools import partial
from typing import Any

from flask import Response
from msgspec import Raw

from ..accounts.callers import identify
from ..common import Json
from ..common.ids import digest
from ..common.problems import Problem
from ..games.moves import make_move
from ..games.reading import read_game
from ..games.routes.moves import MOVES
from ..games.table import Update
from ..games.views import update_json
from ..http.blueprint import Blueprint, client, service
from ..http.errors import as_problem
from ..http.parsing import credential, idempotency, load, parse_idempotency
from ..http.replies import encode, problem_json, reply
from ..ratelimits.limits import Limit
from ..service import Service
from . import schemas

routes = Blueprint("batch", "For scripts that play many games at once.")

BATCH_ITEMS = Limit("batch items", "30000 per minute")
_TRY_AGAIN = 503
_ITEMS = {name: schemas.item_with(route.body) for name, route in MOVES.items()}
_ITEMS["events"] = schemas.item_with(schemas.EventsItem)
_ADDRESS = schemas.ItemAddress()


@routes.post("/v1/batch", body=schemas.BatchRequest, answer=schemas.BatchResults, idempotent=True)
def run_batch(body: Json) -> Response:
    """Make up to 200 moves

    Each item has the guarantees of its own route, and a result of its own in the same place.
    Items for one game run in order. An item with no `token` uses the request's `Authorization`.
    To make a batch safe to repeat, give every move an `idempotency_key`, or the request an
    `Idempotency-Key`: that keys each move by its place among its game's items, so send all of
    a game's items again, or none.
    """
    hosting, items = service(), body["items"]
    token, whole = credential(), idempotency()
    key_prefix = whole and f"batch:{digest(whole.key).hex()}"
    BATCH_ITEMS.spend(hosting, client(), len(items))
    by_game = defaultdict(list)
    for index, item in enumerate(items):
        game_id = item.get("game_id") if isinstance(item, dict) else None
        by_game[game_id if isinstance(game_id, str) else None].append(index)

    results = [Raw()] * len(items)

    def run_in_order(indexes: list[int]) -> None:
        result: Json = {}
        for turn, index in enumerate(indexes):
            # An item that is to be sent again holds back the rest, or they would overtake it.
            if result.get("status") != _TRY_AGAIN:
                key = key_prefix and f"{key_prefix}:{turn}"
                result = _result_of(hosting, items[index], token, key)
            results[index] = Raw(encode(result))

    hosting.together([partial(run_in_order, each) for each in by_game.values()])
    return reply({"results": results})


def _result_of(service: Service, item: Any, token: str | None, key: str | None) -> Json:
    try:
        return {"status": 200, "update": update_json(_perform(service, item, token, key))}
    except Exception as error:
        problem = as_problem(error)
        return {"status": problem.status, "problem": problem_json(problem)}


def _perform(service: Service, item: Any, token: str | None, key: str | None) -> Update:
    """`token` and `key` are for an item that has none of its own."""
    body = _load_item(item)
    game_id, action = body.pop("game_id"), body.pop("action")
    token, key = body.pop("token", token), body.pop("idempotency_key", key)
    if action == "events":
        caller = None if token is None else identify(service, token)
        return read_game(service, game_id, caller, body["after"])
    if token is None:
        raise Problem("unauthorized", "A move needs its seat's token")
    keyed = parse_idempotency(key, "idempotency_key", (action, body), secret=False) if key else None
    return make_move(service, game_id, token, MOVES[action].action(body), body.get("seen"), keyed)


def _load_item(item: Any) -> Json:
    if not isinstance(item, dict):
        raise Problem.invalid(("item", "must be a JSON object"))
    action = item.get("action")
    if not (isinstance(action, str) and action in _ITEMS) or None in item.values():
        # Refuse a misspelt name, drop the nulls of other actions, and read the action as typed.
        item = load(schemas.ANY_ITEM, item)
        address = {name: item[name] for name in _ADDRESS.fields if name in item}
        action = load(_ADDRESS, address)["action"]
    return load(_ITEMS[action], item)
