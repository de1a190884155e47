"""A client's connection, with limits on what gunicorn reads from it outside any request."""

from typing import Any

from gevent import socket
from gunicorn.http.errors import LimitRequestHeaders

from ..common.cpu import give_way_if_shared
from ..ratelimits.quotas import Hold

_MAX_HEAD_BYTES = 64 * 1024
# More than this at a stretch is long work.
_QUICK_BYTES = 16 * 1024


class Connection(socket.socket):
    __slots__ = ("_allowed", "_head", "_received", "_wants_head", "hold")

    def __init__(self, accepted: socket.socket, hold: Hold) -> None:
        super().__init__(accepted.family, accepted.type, fileno=accepted.detach())
        # Its place among the connections that its address may have.
        self.hold = hold
        self._received, self._head, self._wants_head = 0, b"", False
        self._allowed: int | None = _MAX_HEAD_BYTES

    def begin_request(self) -> None:
        """The head has been read. The application limits the body."""
        self._received, self._allowed, self._wants_head = 0, None, True

    def sendall(self, data: Any, flags: int = 0) -> None:
        """gunicorn sends an answer's head by itself. Sent with the body, it saves a packet."""
        if self._wants_head and b"\r\nContent-Length: " in data:
            self._head, self._wants_head = data, False
            return
        data, self._head = self._head + data if self._head else data, b""
        self._wants_head = self._wants_head and data.startswith(b"HTTP/1.1 100")
        super().sendall(data, flags)

    def sendfile(self, *arguments: Any, **options: Any) -> int:
        self.flush()
        return super().sendfile(*arguments, **options)

    def flush(self) -> None:
        """Send a head that has had no body to go with."""
        if self._head:
            self.sendall(b"")

    def end_request(self, body_length: int) -> None:
        """gunicorn reads past whatever is left of the body, and then the next head."""
        self._allowed = _MAX_HEAD_BYTES + max(body_length - self._received, 0)
        self._received = 0

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        if self._received > _QUICK_BYTES:
            give_way_if_shared()
        data = super().recv(size, flags)
        self._received += len(data)
        if self._allowed is not None and self._received > self._allowed:
            self._allowed = None  # gunicorn may read on while it closes the connection.
            raise LimitRequestHeaders("too many bytes of headers")
        return data
