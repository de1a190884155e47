"""What a webhook is told, and where one may point."""

import secrets
from collections.abc import Iterator
from urllib.parse import urlsplit

import msgspec

from muggins_engine import Phase

from ..common.problems import Problem
from ..common.times import rfc3339
from ..games.observers import GameObserver, is_new_decision
from ..games.options import Options
from ..games.store.games import Message
from ..games.table import Table
from ..service import Service

DELIVER = "webhook"
_DEFAULT_PORTS = {"http": 80, "https": 443}


class WebhookObserver(GameObserver):
    def check_options(self, service: Service, options: Options) -> None:
        hosts = service.settings.webhook_hosts
        if options.webhook and not is_allowed(options.webhook.url, hosts):
            fault = "this host is not allowed" if hosts else "webhooks are off on this service"
            advice = "its operator lists hosts in MUGGINS_WEBHOOK_HOSTS"
            raise Problem.invalid(("webhook.url", f"{fault}; {advice}"))

    def messages(self, before: Table, after: Table, moment: int) -> Iterator[tuple[str, Message]]:
        is_heard = after.options.webhook and after.game.phase is not Phase.JOINING
        if is_heard and is_new_decision(before, after.game):
            yield DELIVER, _message_about(after, moment)


def _message_about(table: Table, moment: int) -> Message:
    """Says whose turn it is or who won. It holds no cards, and not the seed either."""
    game, result = table.game, table.game.result
    data = {
        "game_id": table.id,
        "seq": game.seq,
        "phase": game.phase,
        "waiting_on": game.waiting_on,
        "scores": game.scores,
        "deadline": table.deadline and rfc3339(table.deadline.due),
        "winner": result and result.winner,
        "reason": result and result.reason,
    }
    kind = "game.finished" if result else "game.decision"
    body = msgspec.json.encode({"type": kind, "timestamp": rfc3339(moment), "data": data})
    return Message(f"msg_{secrets.token_hex(12)}", body)


def address_of(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or _DEFAULT_PORTS[parts.scheme]


def is_allowed(url: str, hosts: tuple[str, ...]) -> bool:
    """A listed host allows any of its ports, unless it is listed with one."""
    host, port = address_of(url)
    written = f"[{host}]" if ":" in host else host
    return written in hosts or f"{written}:{port}" in hosts
