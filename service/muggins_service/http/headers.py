"""The headers of every answer: who may read it from a browser, and that nobody may cache it."""

from collections.abc import Collection, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from .blueprint import Blueprint, Operation

Header = tuple[str, str]

# Any route may be sent these. A route declares any other that it reads.
_REQUEST_HEADERS = (
    *("Authorization", "Cache-Control", "Content-Type"),
    *("Idempotency-Key", "If-None-Match", "X-Api-Key"),
)
_EXPOSED = ("Access-Control-Expose-Headers", "ETag, Link, Location, Retry-After, X-Request-Id")


def with_common_headers(
    app: WSGIApplication, origins: tuple[str, ...], operations: Collection[Operation]
) -> WSGIApplication:
    methods = sorted({each.methods[0] for each in operations}, key=Blueprint.HTTP_METHODS.index)
    names = sorted({*_REQUEST_HEADERS, *(name for each in operations for name in each.headers)})
    preflight = (
        ("Access-Control-Allow-Methods", ", ".join(methods)),
        ("Access-Control-Allow-Headers", ", ".join(names)),
        ("Access-Control-Max-Age", "7200"),
    )

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[Header], exc_info: Any = None) -> Any:
            if "Cache-Control" not in dict(headers):
                headers.append(("Cache-Control", "no-store"))
            headers.append(("X-Content-Type-Options", "nosniff"))
            headers += _cross_origin(environ, origins)
            return start_response(status, headers, exc_info)

        # On any path, so that a page can read the 404 of a misspelt one.
        if (
            "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ
            and environ["REQUEST_METHOD"] == "OPTIONS"
        ):
            start("204 No Content", list(preflight))
            return []
        return app(environ, start)

    return answer


def _cross_origin(environ: WSGIEnvironment, origins: tuple[str, ...]) -> list[Header]:
    if "*" in origins:
        return [("Access-Control-Allow-Origin", "*"), _EXPOSED]
    origin = environ.get("HTTP_ORIGIN", "")
    if origin.lower() in origins:
        return [("Vary", "Origin"), ("Access-Control-Allow-Origin", origin), _EXPOSED]
    return [("Vary", "Origin")]
