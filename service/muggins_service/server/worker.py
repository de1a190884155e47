"""gunicorn's gevent worker, made fair to all connections and quick to stop."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakSet

import gevent
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.util import write_nonblock
from gunicorn.workers.ggevent import GeventWorker

from ..common import logs
from ..common.cpu import give_way_if_shared
from ..common.problems import Problem, StoreUnavailable
from ..http.errors import raw_refusal
from ..http.guards import is_api_key, limited_peer
from ..jobs.store import HEARTBEAT
from ..jobs.worker import run_jobs
from ..listening.store import Subscriptions
from ..ratelimits.quotas import Hold, Quota
from .connection import Connection

_FIRST_REQUEST_SECONDS = 10
_READ_ANSWER_SECONDS = 30
_A_BROWSERS_CONNECTIONS = 6
CONNECTIONS = Quota(300, "too many connections open; close some", retry_after=5)


class Worker(GeventWorker):
    def patch(self) -> None:
        """gevent has patched the master already, so only gunicorn's unwrapping is left to do."""
        self.sockets = [listener.sock for listener in self.sockets]

    def init_process(self) -> None:
        self._between_requests: dict[Any, gevent.Timeout] = {}
        self._served: WeakSet[Any] = WeakSet()
        # Otherwise each connection keeps a copy of the stack that started it, for debugging.
        gevent.config.track_greenlet_tree = False
        logs.use_native_lock()
        super().init_process()

    def run(self) -> None:
        self._loop: Any = gevent.get_hub().loop
        service = self.app.service
        # Before the first request. If Redis is away, the job loop does it when Redis is back.
        with suppress(StoreUnavailable):
            service.jobs.set_clock()
        service.store(Subscriptions).call_on_message(HEARTBEAT, service.jobs.has_new_work.set)
        gevent.spawn(run_jobs, service.jobs, service.run_job, lambda: self.alive)
        super().run()

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        """Serve one connection, if its address may have another."""
        peer = limited_peer(addr[0], self.app.service.settings)
        with Hold(CONNECTIONS, peer) as hold, Connection(client, hold) as connection:
            try:
                hold.take()
            except Problem as problem:
                self._refuse(connection, problem)
                return
            if CONNECTIONS.held_by(peer) > _A_BROWSERS_CONNECTIONS:
                give_way_if_shared()
            super().handle(listener, connection, addr)

    def handle_request(self, listener_name: Any, req: Any, sock: Connection, addr: Any) -> None:
        self._served.add(gevent.getcurrent())
        settings = self.app.service.settings
        if settings.api_keys and is_api_key(_header(req, "X-API-KEY"), settings):
            sock.hold.release()
        sock.begin_request()
        # A client that stops reading its answer is dropped.
        sock.settimeout(_READ_ANSWER_SECONDS)
        iteration = self._loop.iteration
        try:
            super().handle_request(listener_name, req, sock, addr)
        finally:
            sock.flush()
        sock.settimeout(None)
        sock.end_request(int(_header(req, "CONTENT-LENGTH") or 0))
        if not self.alive:
            raise StopIteration  # gunicorn's way of closing a connection
        # A keep-alive client whose next request is always ready would otherwise starve the rest.
        if self._loop.iteration == iteration:
            gevent.sleep(0)

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        """Replaces gunicorn's, which answers in HTML and logs the URL, where a secret may be."""
        if isinstance(exc, LimitRequestLine | LimitRequestHeaders):
            problem = Problem("too_large", "The URL or the headers are too long; shorten them")
        elif isinstance(exc, ParseException):
            problem = Problem("malformed_request", "This is not valid HTTP/1.1; check the client")
        elif isinstance(exc, Exception):
            self.log.error("A request failed outside the application", exc_info=exc)
            problem = Problem("internal_error", "The service failed; please report it")
        else:
            return
        self._refuse(client, problem)

    def _refuse(self, client: Any, problem: Problem) -> None:
        with suppress(OSError):
            write_nonblock(client, raw_refusal(problem))

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """gunicorn waits for a connection's next request inside this."""
        connection = gevent.getcurrent()
        seconds = self.cfg.keepalive if connection in self._served else _FIRST_REQUEST_SECONDS
        # False makes it end the wait quietly, which gunicorn takes as the cue to close.
        with gevent.Timeout(seconds, False) as timeout:  # type: ignore[arg-type]
            self._between_requests[connection] = timeout
            try:
                yield
            finally:
                del self._between_requests[connection]

    def handle_exit(self, sig: Any, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.get_hub().loop.run_callback_threadsafe(self._close_idle_connections)

    def _close_idle_connections(self) -> None:
        self.app.service.stop()
        for connection, timeout in list(self._between_requests.items()):
            connection.throw(timeout)


def _header(request: Any, name: str) -> str | None:
    found: str | None = dict(request.headers).get(name)
    return found
