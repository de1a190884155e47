"""`muggins serve`: check what can go wrong, say so in one line, or else run gunicorn."""

import errno
import gc
import logging
import multiprocessing
import os
import resource
import shutil
import socket
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication

from .. import logs
from ..settings import Settings, StartupError
from .builtin_redis import BuiltinRedis

log = logging.getLogger(__name__)

# For each worker, beyond its listeners.
_OTHER_CONNECTIONS = 2000
_OTHER_FILES = 500


def serve(settings: Settings) -> None:
    """Serve until a signal stops it. Raises StartupError if it can't start."""
    logs.send_to_standard_error(logging.getLogger())
    settings = _fit_to_file_limit(settings)
    listener = _listen(settings.host, settings.port)
    builtin = None if settings.redis_url else BuiltinRedis(settings.data_dir)
    master = os.getpid()
    metrics_folder = builtin.scratch_folder("metrics") if builtin else tempfile.mkdtemp("-muggins")
    # prometheus_client reads this when the workers import it.
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_folder
    try:
        if builtin:
            settings = replace(settings, redis_url=builtin.url)
        _check_store(settings)
        _announce(listener, settings, builtin is not None)
        _Gunicorn(settings, listener).run()
    finally:
        # Workers are forked from here, and leave through here too.
        if os.getpid() == master:
            shutil.rmtree(metrics_folder, ignore_errors=True)
            if builtin:
                builtin.stop()


def _fit_to_file_limit(settings: Settings) -> Settings:
    """Raise the limit on open files to what the listeners need, or else hold fewer of them."""
    needed = settings.max_listeners + _OTHER_CONNECTIONS + _OTHER_FILES
    limit, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= limit < needed:
        wanted = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if not 0 <= limit < needed:
        return settings
    listeners = min(settings.max_listeners, limit // 2)
    log.warning("Open files are limited to %d, so a worker holds %d listeners", limit, listeners)
    return replace(settings, max_listeners=listeners)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise StartupError(f"port {port} is in use; choose another with --port") from None
        raise StartupError(f"can't listen on {host} port {port}: {error}") from None
    # Connections inherit this. One made before gunicorn set it would wait 40 ms on every answer.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _check_store(settings: Settings) -> None:
    # In a child, because redis-py must first be imported after a worker's gevent patching.
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
        for warning in child.submit(_store_warnings, settings).result():
            log.warning(warning)


def _store_warnings(settings: Settings) -> list[str]:
    from ..store.checks import check_redis
    from ..store.connection import Connection
    from ..store.transfer import IMPORTING

    assert settings.redis_url is not None
    warnings = check_redis(settings.redis_url, settings.wait_for_replicas)
    if Connection(settings.redis_url).call("EXISTS", IMPORTING):
        raise StartupError("an import into this store never finished; run muggins import again")
    return warnings


def _announce(listener: socket.socket, settings: Settings, builtin: bool) -> None:
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    lines = [f"Muggins is listening on {url}", f"The API's docs are at {url}/docs"]
    if builtin:
        lines.append(f"Games are kept in {settings.data_dir}")
    print(*lines, sep="\n", flush=True)


def _forget_gauges(master: Any, worker: Any) -> None:
    """As prometheus_client's mark_process_dead, which can't be imported ahead of gevent."""
    for path in Path(os.environ["PROMETHEUS_MULTIPROC_DIR"]).glob(f"gauge_live*_{worker.pid}.db"):
        path.unlink(missing_ok=True)


class _Gunicorn(BaseApplication):
    def __init__(self, settings: Settings, listener: socket.socket) -> None:
        self._settings = settings
        # gunicorn takes the descriptor over, and closes it.
        self._descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        config: Any = self.cfg
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": self._settings.workers,
            "worker_class": f"{__package__}.worker.Worker",
            "worker_connections": self._settings.max_listeners + _OTHER_CONNECTIONS,
            "graceful_timeout": 3,
            "keepalive": 75,
            "control_socket_disable": True,
            "loglevel": "warning",
            "limit_request_fields": 64,
            # No proxy's header means anything to gunicorn, so it need not ask who sent one.
            "secure_scheme_headers": {},
            "forwarder_headers": "",
            "forwarded_allow_ips": "*",
            "on_starting": lambda master: logs.send_to_standard_error(master.log.error_log),
            "child_exit": _forget_gauges,
        }
        for name, value in options.items():
            config.set(name, value)

    def load(self) -> Any:
        from muggins_strategy.bots import load_lookups

        from ..api.app import create_app
        from ..usecases.service import Service

        load_lookups()
        self.service = Service(self._settings)
        app = create_app(self.service)
        # What is loaded by now stays, so collections need not walk it again and again.
        gc.freeze()
        # Young collections are kept short. A full one pauses every stream, so it is kept rare.
        gc.set_threshold(1500, 1, 3000)
        return app
