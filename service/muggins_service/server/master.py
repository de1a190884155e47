"""gunicorn's settings, and what each of its workers loads."""

import gc
import signal
import socket
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from prometheus_client.multiprocess import mark_process_dead

from ..common import logs
from ..http.application import create_app
from ..settings import Settings


class _Arbiter(Arbiter):
    """gunicorn takes SIGHUP to mean reload. Here it means that the terminal has closed."""

    def init_signals(self) -> None:
        self._under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        super().init_signals()

    def handle_hup(self) -> None:
        if not self._under_nohup:
            self.handle_term()


class Master(BaseApplication):
    def __init__(
        self, settings: Settings, listener: socket.socket, connections: int, scratch: Path
    ) -> None:
        self._settings, self._connections, self._scratch = settings, connections, scratch
        # gunicorn takes the descriptor over, and closes it.
        self._descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        config: Any = self.cfg
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": self._settings.workers,
            "worker_class": f"{__package__}.worker.Worker",
            "worker_connections": self._connections,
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
            "worker_tmp_dir": str(self._scratch),
            "post_fork": lambda master, worker: self._prepare(worker),
            "child_exit": lambda master, worker: mark_process_dead(worker.pid),
        }
        for name, value in options.items():
            config.set(name, value)

    def run(self) -> None:
        _Arbiter(self).run()

    def _prepare(self, worker: Any) -> None:
        # A closing terminal signals the workers too, but it is for the master to stop them.
        worker.SIGNALS = [each for each in worker.SIGNALS if each != signal.SIGHUP]
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def load(self) -> Any:
        """Each worker calls this for itself, so that none shares a connection with another."""
        from muggins_strategy.bots import load_lookups

        from ..app import create_service

        load_lookups()
        self.service = create_service(self._settings)
        app = create_app(self.service)
        # What is loaded by now stays, so collections need not walk it again and again.
        gc.freeze()
        # Young collections are kept short. A full one pauses every stream, so it is kept rare.
        gc.set_threshold(1500, 1, 3000)
        return app
