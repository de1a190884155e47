"""Delivering a game's webhook messages, at least once each, away from any request."""

import logging
import ssl
from contextlib import closing
from datetime import UTC, datetime
from functools import cache, partial
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

import gevent
import standardwebhooks

from ..common.times import DAY, HOUR, SECOND, now
from ..games.observers import after_commit
from ..games.options import Webhook
from ..games.store.games import GameStore, Message
from ..games.table import Table
from ..jobs.store import Job
from ..service import Service
from .messages import address_of, is_allowed

log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 10
_LONGEST_PAUSE = HOUR
_GIVE_UP_AFTER = 3 * DAY


def deliver(service: Service, job: Job) -> int | None:
    return after_commit(service, job, partial(_deliver, service, job))


def _deliver(service: Service, job: Job, table: Table) -> int | None:
    games = service.store(GameStore)
    message, webhook = games.message(job.subject, job.detail), table.options.webhook
    if message is None or webhook is None:
        return None  # Delivered already, or its commit lost a race.

    allowed = is_allowed(webhook.url, service.settings.webhook_hosts)
    failure = _post(webhook, message) if allowed else "its host is no longer allowed"
    if failure:
        log.warning("The webhook of game %s failed: %s", job.subject, failure)
        age = now() - job.noted_at
        if age < _GIVE_UP_AFTER:
            # Pausing for as long as the message is old doubles the pause each time.
            return min(now() + min(max(age, SECOND), _LONGEST_PAUSE), table.expires_at)
    games.drop_message(job.subject, message.id)
    return None


def _post(webhook: Webhook, message: Message) -> str | None:
    """Why the delivery failed, if it did. http.client follows no redirect and uses no proxy."""
    sent = datetime.now(UTC)
    signer = standardwebhooks.Webhook(webhook.secret)
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Muggins",
        "webhook-id": message.id,
        "webhook-timestamp": str(int(sent.timestamp())),
        "webhook-signature": signer.sign(message.id, sent, message.body.decode()),
    }
    parts = urlsplit(webhook.url)
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    try:
        # A limit on the whole exchange, which a socket's timeout is not. It must not raise an
        # OSError, which connecting would take as its cue to try the host's next address.
        with gevent.Timeout(_TIMEOUT_SECONDS), closing(_connection_to(webhook.url)) as connection:
            connection.request("POST", target, message.body, headers)
            with connection.getresponse() as response:
                status = response.status
    except (OSError, HTTPException, UnicodeError, gevent.Timeout) as error:
        return type(error).__name__
    return None if 200 <= status < 300 or status == HTTPStatus.GONE else f"status {status}"


def _connection_to(url: str) -> HTTPConnection:
    if urlsplit(url).scheme == "https":
        return HTTPSConnection(*address_of(url), context=_tls_context())
    return HTTPConnection(*address_of(url))


@cache
def _tls_context() -> ssl.SSLContext:
    """Made once, since every request of the worker waits while the certificates load."""
    return ssl.create_default_context()
