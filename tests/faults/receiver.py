"""The webhooks' receiver: it checks signatures, notes every request, and fails some."""

import asyncio
import hmac
from base64 import b64encode
from contextlib import closing, suppress

from msgspec import json

from .history import Delivery, moment_of, now

_SHARE_FAILED = 0.1
# Pauses double, so failing an older message would keep the end of a run waiting for minutes.
_FAILS_UNTIL_AGE = 4000
_TIMESTAMP_TOLERANCE_SECONDS = 300


class Receiver:
    def __init__(self, random):
        self.random, self._by_path = random, {}

    async def start(self):
        self._server = await asyncio.start_server(self._answer, "127.0.0.1", 0, backlog=1024)
        self.host = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def close(self):
        self._server.close()

    def new_webhook(self):
        """A game's `webhook`, and the list in which its deliveries will be noted."""
        path, secret, deliveries = f"/{len(self._by_path)}", self.random.randbytes(24), []
        self._by_path[path] = secret, deliveries
        url = f"http://{self.host}{path}"
        return {"url": url, "secret": f"whsec_{b64encode(secret).decode()}"}, deliveries

    async def _answer(self, reader, writer):
        # A worker may be killed halfway through a request.
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError):
            request, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            pairs = (line.split(": ", 1) for line in lines)
            headers = {name.lower(): value for name, value in pairs}
            body = await reader.readexactly(int(headers["content-length"]))
            secret, deliveries = self._by_path[request.split()[1]]
            is_young = now() - moment_of(json.decode(body)["timestamp"]) < _FAILS_UNTIL_AGE
            fails = is_young and self.random.random() < _SHARE_FAILED
            signed = is_signed(headers, body, secret)
            deliveries.append(Delivery(headers.get("webhook-id"), body, signed, not fails))
            status = b"500 Internal Server Error" if fails else b"200 OK"
            writer.write(b"HTTP/1.1 %b\r\nContent-Length: 0\r\nConnection: close\r\n\r\n" % status)


def is_signed(headers, body, secret):
    name, sent = headers.get("webhook-id"), int(headers.get("webhook-timestamp", 0))
    signature = b64encode(hmac.digest(secret, f"{name}.{sent}.".encode() + body, "sha256"))
    is_fresh = abs(now() / 1000 - sent) < _TIMESTAMP_TOLERANCE_SECONDS
    return is_fresh and f"v1,{signature.decode()}" in headers.get("webhook-signature", "").split()
