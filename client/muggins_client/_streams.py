"""Following a stream of server-sent events, across broken connections."""

import time
from collections.abc import Generator
from typing import Any

from ._errors import Unreachable
from ._transport import Backoff, Credential, NoContent, TransientFailure, Transport

# A stream that closes sooner is reopened ever more slowly.
_STEADY_SECONDS = 5


def messages(
    transport: Transport, path: str, key: Credential, silence: float, query: dict[str, Any]
) -> Generator[tuple[bytes, bytes], None, None]:
    """Each one's name and data. The `query` is given the `after` by which it is resumed.

    It reconnects when the connection breaks, or has no heartbeat for `silence` seconds.
    """
    if not silence > 0:
        raise ValueError("silence is a number of seconds above 0")
    backoff = Backoff(transport.patience)
    while True:
        opened, fields = time.monotonic(), dict[bytes, bytes]()
        try:
            for line in transport.lines(path, key, silence, **query):
                backoff.renew_patience()
                if time.monotonic() - opened > _STEADY_SECONDS:
                    backoff = Backoff(transport.patience)
                if line.strip():
                    name, _, value = line.partition(b":")
                    fields[name] = value.strip()
                    continue
                if b"data" in fields:
                    yield fields.get(b"event", b""), fields[b"data"]
                if b"id" in fields:
                    query["after"] = int(fields[b"id"])
                fields = {}
            raise TransientFailure(Unreachable("the stream keeps closing"))
        except NoContent:
            raise Unreachable("the stream was answered with no content") from None
        except TransientFailure as failure:
            backoff.pause_after(failure)
