"""Following a stream that needs no cursor, since it opens with how things stand."""

import time
from collections.abc import Generator
from typing import Any, TypeVar

from ._errors import Unreachable
from ._transport import Backoff, Credential, NoContent, TransientFailure, Transport

T = TypeVar("T")

# A stream that closes sooner is reopened ever more slowly.
_STEADY_SECONDS = 5


def messages(
    transport: Transport, answer: type[T], path: str, key: Credential, silence: float, **query: Any
) -> Generator[T, None, None]:
    """It reconnects when the connection breaks, or has no heartbeat for `silence` seconds."""
    if not silence > 0:
        raise ValueError("silence is a number of seconds above 0")
    backoff = Backoff(transport.patience)
    while True:
        opened = time.monotonic()
        try:
            for line in transport.lines(path, key, silence, **query):
                backoff.renew_patience()
                if time.monotonic() - opened > _STEADY_SECONDS:
                    backoff = Backoff(transport.patience)
                if line.startswith(b"data:"):
                    yield transport.decode(answer, line.removeprefix(b"data:"))
            raise TransientFailure(Unreachable("the stream keeps closing"))
        except NoContent:
            raise Unreachable("the stream was answered with no content") from None
        except TransientFailure as failure:
            backoff.pause_after(failure)
