"""Answers that wait: long polls, and streams of server-sent events."""

from collections.abc import Iterator
from contextlib import contextmanager
from socket import socket

import gevent
from flask import Response, request

from ..common.problems import Problem
from ..listening.store import Listener

HEARTBEAT_FRAME = b": heartbeat\n\n"
# Begins a stream. It tells `EventSource` how many milliseconds to wait before it reconnects.
RETRY_LINE = b"retry: 1000\n"
_READABLE = 1


def reply_stream(frames: Iterator[bytes]) -> Response:
    # The header asks nginx to pass each frame on as it comes.
    headers = {"X-Accel-Buffering": "no"}
    return Response(frames, 200, headers, content_type="text/event-stream", direct_passthrough=True)


def client_socket() -> socket | None:
    found: socket | None = request.environ.get("gunicorn.socket")
    return found


@contextmanager
def listener_until_client_leaves(peer: socket | None) -> Iterator[Listener]:
    """A waiting client sends nothing, so a socket that can be read has been closed."""
    listener = Listener()
    if peer is None:
        yield listener
        return

    def stop() -> None:
        watcher.stop()
        listener.stop()

    watcher = gevent.get_hub().loop.io(peer.fileno(), _READABLE)
    watcher.start(stop)
    try:
        yield listener
    finally:
        watcher.stop()
        watcher.close()


def last_event_id(otherwise: int | None) -> int | None:
    last = request.headers.get("Last-Event-ID", "").strip()
    if last and not (last.isascii() and last.isdigit() and len(last) < 18):
        raise Problem.invalid(("Last-Event-ID", "must be the id of an earlier message"))
    return int(last) if last else otherwise
