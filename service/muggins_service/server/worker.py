"""gunicorn's gevent worker, made fair to all connections and quick to stop."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gevent
from gunicorn.workers.ggevent import GeventWorker


class Worker(GeventWorker):
    def init_process(self) -> None:
        self._between_requests: dict[Any, gevent.Timeout] = {}
        super().init_process()

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> None:
        super().handle_request(listener_name, req, sock, addr)
        if not self.alive:
            raise StopIteration  # gunicorn's way of closing a connection
        # A keep-alive client whose next request is always ready would otherwise starve the rest.
        gevent.sleep(0)

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """gunicorn waits for a connection's next request inside this."""
        connection = gevent.getcurrent()
        with super().timeout_ctx() as timeout:
            self._between_requests[connection] = timeout
            try:
                yield
            finally:
                del self._between_requests[connection]

    def handle_exit(self, sig: Any, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.get_hub().loop.run_callback_threadsafe(self._close_idle_connections)

    def _close_idle_connections(self) -> None:
        for connection, timeout in list(self._between_requests.items()):
            connection.throw(timeout)
