from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from flask import Response
from msgspec import Raw

from ..common import Json
from ..common.ids import digest
from ..common.problems import Problem
from ..games.create import create_game
from ..games.limits import UNSENT_EVENTS
from ..games.moves import make_move
from ..games.reading import read_game
from ..games.routes import GAME_ID, hold_events, secret_idempotency
from ..games.routes.moves import MOVES
from ..games.schemas.requests import rules_from
from ..games.table import Update
from ..games.views import update_json
from ..http.blueprint import (
    Access,
    Blueprint,
    client,
    count_if_wrong_credential,
    requester,
    service,
)
from ..http.errors import as_problem
from ..http.guards import closed, needs_credential
from ..http.parsing import credential, idempotency, load, parse_idempotency, seat_header
from ..http.replies import encode, problem_json, reply
from ..people.callers import Caller, identify
from ..ratelimits.limits import Limit
from ..ratelimits.quotas import Hold
from ..service import Service
from . import schemas

T = TypeVar("T")

routes = Blueprint("batch", "For scripts that play many games at once.")

BATCH_ITEMS = Limit("batch items", "30000 per minute")
_TRY_AGAIN = 503
# So that no one pipeline keeps Redis from other users for long.
_LIMITED_GAMES_AT_ONCE = 25
_ITEMS = {name: schemas.item_with(route.body) for name, route in MOVES.items()}
_ITEMS["events"] = schemas.item_with(schemas.EventsItem)
_ADDRESS, _GAME = schemas.ItemAddress(), schemas.BatchGameRequest()


@routes.post(
    "/v1/batch",
    body=schemas.BatchRequest,
    answer=schemas.BatchResults,
    access=Access.OPTIONAL,
    credentials_in_body=True,
    idempotent=True,
    headers=GAME_ID.headers,
)
def run_batch(body: Json) -> Response:
    """Make up to 200 moves

    Each item has the guarantees of its own route, and a result of its own in the same place.
    Items for one game run in order. An item with no `token` uses the request's `Authorization`.
    To make a batch safe to repeat, give every move an `idempotency_key`, or the request an
    `Idempotency-Key`: that keys each move by its place among its game's items, so send all of
    a game's items again, or none.

    If an item gets 503, so do the later ones for its game, so that they can't overtake it. A batch
    reads up to 120,000 events, and an item that would pass that gets 413.
    """
    items, sent = body["items"], idempotency()
    batch = _Batch(
        service(), client(), credential(), needs_credential(service().settings), hold_events()
    )
    if batch.is_closed and not any(batch.token or _field(item, "token") for item in items):
        raise closed()
    BATCH_ITEMS.spend(batch.service, batch.client, len(items))
    key_prefix = sent and f"batch:{digest(sent.key).hex()}"
    by_game = defaultdict(list)
    for index, item in enumerate(items):
        by_game[_field(item, "game_id")].append(index)

    results = [Raw()] * len(items)

    def run_in_order(indexes: list[int]) -> None:
        held_back: Json | None = None
        for turn, index in enumerate(indexes):
            key = key_prefix and f"{key_prefix}:{turn}"
            result = held_back or batch.result_of(items[index], key)
            results[index] = Raw(encode(result))
            # An item that is to be sent again holds back the rest, or they would overtake it.
            held_back = result if result["status"] == _TRY_AGAIN else None

    _side_by_side([partial(run_in_order, each) for each in by_game.values()])
    return reply({"results": results})


@routes.post(
    "/v1/batch/games",
    body=schemas.BatchGamesRequest,
    answer=schemas.BatchGameResults,
    access=Access.OPTIONAL,
    idempotent=True,
)
def create_games(body: Json) -> Response:
    """Start up to 200 games

    Each item is a body of `POST /v1/games`, counts against its limits, and has a result of its own
    in the same place. To make this safe to repeat, give every item an `idempotency_key`, or the
    request an `Idempotency-Key`: that keys each item by its place, so send them all again.
    """
    items, by, hosting = body["items"], requester(), service()
    creator = by.player
    sent = secret_idempotency("create_games", None, creator)
    BATCH_ITEMS.spend(hosting, by.client, len(items))

    def create(place: int, item: Any) -> Raw:
        try:
            game = load(_GAME, item)
            omit, key = game.pop("omit", None), game.pop("idempotency_key", None)
            key = key or (sent and f"batch:{digest(sent.key).hex()}:{place}")
            asked = secret_idempotency("create", game, creator, key) if key else None
            update, tokens = create_game(hosting, rules_from(game), game, by, asked)
            result = {"status": 201, "created": update_json(update, omit) | {"tokens": tokens}}
        except Exception as error:
            result = _refusal(as_problem(error))
        return Raw(encode(result))

    return reply({"results": _side_by_side([partial(create, *each) for each in enumerate(items)])})


def _side_by_side(tasks: list[Callable[[], T]]) -> list[T]:
    at_once = _LIMITED_GAMES_AT_ONCE if client() else schemas.MAX_ITEMS
    parts = (tasks[start : start + at_once] for start in range(0, len(tasks), at_once))
    return [result for part in parts for result in service().together(part)]


def _refusal(problem: Problem) -> Json:
    return {"status": problem.status, "problem": problem_json(problem)}


def _field(item: Any, name: str) -> str | None:
    """From an item that has not been checked yet."""
    value = item.get(name) if isinstance(item, dict) else None
    return value if isinstance(value, str) else None


class _Batch(NamedTuple):
    service: Service
    client: str | None
    # For the items that have none of their own.
    token: str | None
    # Whether even a read needs a token.
    is_closed: bool
    unsent: Hold

    def result_of(self, item: Any, key: str | None) -> Json:
        try:
            body = _load_item(item)
            omit = body.pop("omit", None)
            return {"status": 200, "update": update_json(self._perform(body, key), omit)}
        except Exception as error:
            return _refusal(count_if_wrong_credential(self.service, self.client, as_problem(error)))

    def _perform(self, body: Json, key: str | None) -> Update:
        service = self.service
        game_id, action = body.pop("game_id"), body.pop("action")
        token, key = body.pop("token", self.token), body.pop("idempotency_key", key)
        if token is None and self.is_closed:
            raise closed()
        seat = body.pop("seat", None)
        caller = None if token is None else _as_seat(identify(service, token.strip()), seat)
        if action == "events":
            return read_game(service, game_id, caller, body["after"], self._reserve)
        if caller is None:
            raise Problem("unauthorized", "A move needs its seat's token")
        asked, move = (action, body), MOVES[action].action(body)
        sent = parse_idempotency(key, "idempotency_key", asked, secret=False) if key else None
        return make_move(service, game_id, caller, move, body.get("seen"), sent)

    def _reserve(self, events: int) -> None:
        if self.unsent.amount + events > UNSENT_EVENTS.most:
            detail = f"A batch can read at most {UNSENT_EVENTS.most} events; put this in another"
            raise Problem("too_large", detail)
        self.unsent.take(events)


def _as_seat(caller: Caller, seat: int | None) -> Caller:
    if not (caller.player and caller.player.is_app):
        return caller
    return caller._replace(seat=seat_header() if seat is None else seat)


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
