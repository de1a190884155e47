"""Each request gets an id, a line in the log and a place in the metrics."""

import secrets
import time
from functools import cache

from flask import Flask, Response, g, request
from prometheus_client import Counter, Histogram

from .. import logs, metrics
from ..model.credentials import GAME_ID
from ..settings import Settings
from .guards import client_address

_TOO_ROUTINE_TO_LOG = ("check_alive", "check_ready", "get_metrics")


def register_observers(app: Flask, settings: Settings) -> None:
    @app.before_request
    def begin() -> None:
        g.started = time.perf_counter()
        logs.request_id.set(secrets.token_hex(8))

    @app.after_request
    def end(response: Response) -> Response:
        seconds, request_id = time.perf_counter() - g.started, logs.request_id.get() or ""
        response.headers["X-Request-Id"] = request_id
        # The operation's name, never the URL, which may hold a ticket.
        operation = (request.endpoint or "none").rpartition(".")[2]
        requests, durations = _series(operation, response.status_code)
        requests.inc()
        durations.observe(seconds)
        if settings.access_log and operation not in _TOO_ROUTINE_TO_LOG:
            game_id = (request.view_args or {}).get("game_id", "")
            logs.write(
                "info",
                "request",
                request_id=request_id,
                operation=operation,
                status=response.status_code,
                code=g.get("problem_code"),
                ms=round(seconds * 1000, 1),
                game_id=game_id if GAME_ID.fullmatch(game_id) else None,
                client=client_address(settings),
            )
        return response


@cache
def _series(operation: str, status: int) -> tuple[Counter, Histogram]:
    return metrics.REQUESTS.labels(operation, status), metrics.SECONDS.labels(operation)
