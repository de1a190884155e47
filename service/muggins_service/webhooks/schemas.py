"""The request that a webhook receives, as the spec describes it."""

from muggins_engine import Phase

from ..common.webhook import MESSAGE_TYPES
from ..games.table import REASONS
from ..http.answer_fields import Answer, many, one, text, time, whole, word
from ..http.spec import header


class WebhookData(Answer):
    game_id = text()
    seq = whole("Messages may come out of order: a lower `seq` is older news.")
    after = whole("The `seq` of the message before, by which to put messages in order.")
    said = many(text(), "What a spectator hears of each event past `after`. A reminder has none.")
    phase = word(Phase)
    waiting_on = many(whole())
    scores = many(whole(), "By side.")
    deadline = time(null=True)
    winner = whole("As in the result.", null=True)
    reason = word(REASONS, "As in the result.", null=True)
    tournament_id = text("For a game of a tournament.", optional=True)
    tag = text("For an account, and for a game that has one.", null=True, optional=True)
    names = many(text(null=True), "For an account: by seat.", optional=True)
    say = text(
        "For an account: the latest event, as a spectator hears it.", null=True, optional=True
    )


class WebhookMessage(Answer):
    type = word(MESSAGE_TYPES)
    timestamp = time()
    data = one(WebhookData)


RECEIVING = {
    "operationId": "receive_webhook",
    "summary": "Something happened in a game",
    "description": "Sent to a game's webhook or an account's, at least once, and signed as "
    "Standard Webhooks describes. A repeat has the same `webhook-id`.",
    "parameters": [
        {**header(f"webhook-{name}", "See Standard Webhooks."), "required": True}
        for name in ("id", "timestamp", "signature")
    ],
    "requestBody": {"required": True},
    "responses": {"200": {"description": "Any 2xx takes it. 410 stops the game's messages."}},
}
