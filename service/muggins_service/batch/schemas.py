"""A batch's request and answer."""

from typing import Any

from marshmallow import Schema, fields

from muggins_engine import HAND_KINDS

from ..games.schemas.answers import CreatedGame, Update
from ..games.schemas.requests import CreateGameRequest, OmitRequest
from ..http import request_fields as f
from ..http.answer_fields import ACTIONS, Answer, Problem, many, one, whole

MAX_ITEMS = 200
_ACTIONS = (*ACTIONS, "resign", "events")


class ItemAddress(f.Request):
    game_id = f.text("The game's `id`.", 100, required=True)
    token = f.text("A seat's token or an account's key, unless it is in `Authorization`.", 200)
    seat = f.Whole(
        "With an app's key: the guest's seat to act as, unless it is in `X-Seat`.", most=3
    )
    action = f.choice("A move's route, or `events`, which never waits.", _ACTIONS, required=True)
    idempotency_key = f.text("As the `Idempotency-Key` header of the move's own route.", 255)


class EventsItem(OmitRequest, f.PlainRequest):
    after = f.Whole("For `events`: the last `seq` that you have.", load_default=0)


def item_with(body: type[Schema]) -> Schema:
    """The schema for an item of one action: its address, and the fields of its route."""
    schema: Schema = type(f"{body.__name__}Item", (ItemAddress, body), {})()
    return schema


class BatchItemRequest(OmitRequest, ItemAddress):
    """Besides its address, an item has the fields that its action's own route takes."""

    seen = f.Whole("For any move.")
    card = f.card("For `play`.")
    cards = f.cards("For `discard`, `claim` and `muggins`.", 0, 6)
    kind = f.choice("For `claim` and `muggins`.", HAND_KINDS)
    position = f.Whole("For `cut`.", most=51)
    entropy = f.text("For `cut`.", 200)
    after = f.Whole("For `events`.")
    claim_all = f.Flag("For `done`.")


ANY_ITEM = f.Request.from_dict({name: fields.Raw() for name in BatchItemRequest().fields})()


class _CheckedLater(fields.Nested):
    """Describes an item in the spec and lets anything through, so a bad one spoils no other."""

    def deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return value


class BatchRequest(f.Request):
    items = f.Items(_CheckedLater(BatchItemRequest), "", 0, MAX_ITEMS, required=True)


class BatchResult(Answer):
    status = whole("What the item's own route would have answered.")
    update = one(Update, "With status 200.", optional=True)
    problem = one(Problem, "With any other.", optional=True)


class BatchResults(Answer):
    results = many(BatchResult, "In the order of the items.")


class BatchGameRequest(OmitRequest, CreateGameRequest):
    idempotency_key = f.text("As the `Idempotency-Key` header of `POST /v1/games`.", 255)


class BatchGamesRequest(f.Request):
    items = f.Items(_CheckedLater(BatchGameRequest), "", 0, MAX_ITEMS, required=True)


class BatchGameResult(Answer):
    status = whole("What `POST /v1/games` would have answered.")
    created = one(CreatedGame, "With status 201.", optional=True)
    problem = one(Problem, "With any other.", optional=True)


class BatchGameResults(Answer):
    results = many(BatchGameResult, "In the order of the items.")
