"""The request that a webhook receives, as the spec describes it."""

from muggins_engine import Phase

from ..games.table import REASONS
from ..http.answer_fields import Answer, many, one, text, time, whole, word
from ..http.blueprint import Blueprint
from ..http.spec import header


class WebhookData(Answer):
    game_id = text()
    seq = whole("Messages may come out of order: a lower `seq` is older news.")
    phase = word(Phase)
    waiting_on = many(whole())
    scores = many(whole(), "By side.")
    deadline = time(null=True)
    winner = whole("As in the result.", null=True)
    reason = word(REASONS, "As in the result.", null=True)


class WebhookMessage(Answer):
    type = word(("game.decision", "game.finished"))
    timestamp = time()
    data = one(WebhookData)


_OPERATION = {
    "operationId": "receive_webhook",
    "summary": "A decision opened, or the game ended",
    "description": "Sent to a game's `webhook`, at least once, and signed as Standard Webhooks "
    "describes. A repeat has the same `webhook-id`.",
    "parameters": [
        {**header(f"webhook-{name}", "See Standard Webhooks."), "required": True}
        for name in ("id", "timestamp", "signature")
    ],
    "requestBody": {"required": True},
    "responses": {"200": {"description": "Any 2xx takes it. 410 stops the game's messages."}},
}
routes = Blueprint("webhooks")
routes.webhooks["game"] = WebhookMessage, _OPERATION
