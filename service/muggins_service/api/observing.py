"""Each request gets an id, a line in the log and a place in the metrics."""

import secrets
import time
from collections.abc import Iterable
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from prometheus_client import Counter, Histogram

from .. import logs, metrics
from ..model.credentials import GAME_ID
from ..settings import Settings
from .guards import client_address
from .headers import Header

# Where a refusal leaves its code in the WSGI environment.
PROBLEM_CODE = "muggins.problem_code"

_TOO_ROUTINE_TO_LOG = ("check_alive", "check_ready", "get_metrics")


def observed(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started, request_id = time.perf_counter(), secrets.token_hex(8)
        logs.request_id.set(request_id)

        def start(status: str, headers: list[Header], exc_info: Any = None) -> Any:
            _record(environ, settings, request_id, int(status[:3]), time.perf_counter() - started)
            headers.append(("X-Request-Id", request_id))
            return start_response(status, headers, exc_info)

        return app(environ, start)

    return answer


def _record(
    environ: WSGIEnvironment, settings: Settings, request_id: str, status: int, seconds: float
) -> None:
    # A preflight never reaches Flask, and so has none.
    request = environ.get("werkzeug.request")
    route = request and request.url_rule
    # The operation's name, never the URL, which may hold a ticket.
    operation = route.endpoint.rpartition(".")[2] if route else "none"
    requests, durations = _series(operation, status)
    requests.inc()
    durations.observe(seconds)
    if settings.access_log and operation not in _TOO_ROUTINE_TO_LOG:
        game_id = request.view_args.get("game_id", "") if request and route else ""
        logs.write(
            "info",
            "request",
            request_id=request_id,
            operation=operation,
            status=status,
            code=environ.get(PROBLEM_CODE),
            ms=round(seconds * 1000, 1),
            game_id=game_id if GAME_ID.fullmatch(game_id) else None,
            client=client_address(environ, settings),
        )


@cache
def _series(operation: str, status: int) -> tuple[Counter, Histogram]:
    return metrics.REQUESTS.labels(operation, status), metrics.SECONDS.labels(operation)
