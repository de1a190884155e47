"""One try at sending a message, as Standard Webhooks describes."""

import ssl
from contextlib import closing, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlsplit

import gevent
import standardwebhooks

from ..common.times import SECOND, now
from ..common.webhook import Webhook
from ..games.store.games import Message
from .hosts import address_of

TIMEOUT_SECONDS = 15


class Outcome(NamedTuple):
    # Why the message was not taken, for the log.
    failure: str | None
    status: int | None = None
    # How long the receiver asked to be left alone.
    retry_after: int = 0
    timed_out: bool = False


def post(webhook: Webhook, message: Message) -> Outcome:
    """http.client follows no redirect and uses no proxy."""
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
        with gevent.Timeout(TIMEOUT_SECONDS), closing(_connection_to(webhook.url)) as connection:
            connection.request("POST", target, message.body, headers)
            with connection.getresponse() as response:
                status, asked = response.status, response.getheader("Retry-After", "")
    except (OSError, HTTPException, UnicodeError, gevent.Timeout) as error:
        return Outcome(type(error).__name__, timed_out=isinstance(error, gevent.Timeout))
    return Outcome(None if 200 <= status < 300 else f"status {status}", status, _wait_in(asked))


def _wait_in(retry_after: str) -> int:
    """The header is a number of seconds or a date. One that is neither asks for nothing."""
    with suppress(ValueError):
        return max(int(retry_after), 0) * SECOND
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(retry_after)
        moment = moment.replace(tzinfo=moment.tzinfo or UTC)
        return max(int(moment.timestamp() * SECOND) - now(), 0)
    return 0


def _connection_to(url: str) -> HTTPConnection:
    if urlsplit(url).scheme == "https":
        return HTTPSConnection(*address_of(url), context=_tls_context())
    return HTTPConnection(*address_of(url))


@cache
def _tls_context() -> ssl.SSLContext:
    """Made once, since every request of the worker waits while the certificates load."""
    return ssl.create_default_context()
