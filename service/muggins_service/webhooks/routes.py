from flask import Response
from msgspec import convert
from msgspec.structs import replace

from ..common import Json
from ..common.webhook import Webhook
from ..games.schemas.answers import AccountWebhook
from ..games.schemas.requests import WebhookRequest
from ..http.blueprint import Access, Blueprint, client, required_account, service
from ..http.parsing import idempotency
from ..http.replies import no_content, reply
from ..idempotency import Idempotency
from ..people.account import Player
from ..people.changes import change_account
from .hosts import check_host
from .schemas import RECEIVING, WebhookMessage

routes = Blueprint("webhooks", tag="players", needs_database=True)
routes.webhooks["game"] = WebhookMessage, RECEIVING


@routes.put(
    "/v1/me/webhook",
    body=WebhookRequest,
    answer=AccountWebhook,
    access=Access.REQUIRED,
    idempotent=True,
)
def set_webhook(body: Json) -> Response:
    """Set your webhook

    It is told of all your games, those under way too. Each message also has the game's `tag`, its
    `names` and the latest `say`. Messages that are still undelivered go to the new URL. It ends
    with the key that set it.

    A player's webhook hears only of their own invitations and reminders. A reminder is dropped once
    those who were awaited have moved.

    For any webhook, a message that fails is tried again after a pause that doubles from a second to
    an hour, plus up to a quarter at random, for three days or until the game is deleted. After a
    failure with `Retry-After`, every message with that URL and secret waits that long, up to a day.
    Without the header, 429, 502 and 504 hold them for a second. A 410 stops one game's messages,
    and not its rematch's.
    """
    player, webhook = required_account(), convert(body, Webhook)
    check_host(service().settings, webhook.url, "url")
    _set(player, webhook, idempotency("webhook", body))
    return reply({"url": webhook.url, "events": webhook.events})


@routes.delete("/v1/me/webhook", status=204, answer=None, access=Access.REQUIRED, idempotent=True)
def delete_webhook() -> Response:
    """Remove your webhook

    Messages that are still undelivered are dropped.
    """
    _set(required_account(), None, idempotency("no webhook"))
    return no_content()


def _set(player: Player, webhook: Webhook | None, sent: Idempotency | None) -> None:
    def decide(latest: Player) -> Player:
        keys = (replace(x, has_set_webhook=x.digest == player.key.digest) for x in latest.keys)
        return replace(latest, webhook=webhook, keys=tuple(keys))

    change_account(service(), player, client(), sent, decide)
