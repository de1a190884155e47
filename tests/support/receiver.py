"""A server on loopback for webhooks to be sent to."""

import json
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple

HANG = "hang"


class Delivery(NamedTuple):
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def data(self):
        return json.loads(self.body)["data"]


class Receiver(ThreadingHTTPServer):
    """Gives each of `answers` in turn, and the last from then on. One is a status, or HANG."""

    request_queue_size = 128

    def __init__(self, *answers, location=None, tls=None, retry_after=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answers, self.location = list(answers or [204]), location
        self.retry_after = retry_after
        self.deliveries, self.closing = [], Event()
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = receiver.answers.pop(0) if len(receiver.answers) > 1 else receiver.answers[0]
        receiver.deliveries.append(Delivery(self.path, dict(self.headers), body, time.time()))
        if answer == HANG:
            return self._never_finish_answering()
        self.send_response(answer)
        if receiver.location:
            self.send_header("Location", receiver.location)
        if receiver.retry_after:
            self.send_header("Retry-After", receiver.retry_after)
        return self.end_headers()

    def do_GET(self):
        """A redirect that was followed may arrive as this."""
        self.do_POST()

    def _never_finish_answering(self):
        # A byte now and then, so that a limit on each read would not end it.
        with suppress(OSError):
            self.wfile.write(b"HTTP/1.1 200 ")
            while not self.server.closing.wait(0.5):
                self.wfile.write(b"O")

    def log_message(self, *arguments):
        pass
