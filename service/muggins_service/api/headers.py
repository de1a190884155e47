"""The headers of every answer: who may read it from a browser, and that nobody may cache it."""

from flask import Flask, Response, request

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PATCH",
    "Access-Control-Allow-Headers": (
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, If-None-Match, "
        "Last-Event-ID, X-Api-Key"
    ),
    "Access-Control-Max-Age": "7200",
}


def register_headers(app: Flask, origins: tuple[str, ...]) -> None:
    @app.before_request
    def answer_preflight() -> Response | None:
        # On any path, so that a page can read the 404 of a misspelt one.
        if request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers:
            return Response(status=204, headers=_PREFLIGHT)
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        headers = response.headers
        headers.setdefault("Cache-Control", "no-store")
        headers["X-Content-Type-Options"] = "nosniff"
        origin = "*"
        if origin not in origins:
            response.vary.add("Origin")
            origin = request.headers.get("Origin", "")
        if origin.lower() in origins:
            headers["Access-Control-Allow-Origin"] = origin
            headers["Access-Control-Expose-Headers"] = "ETag, Location, Retry-After, X-Request-Id"
        return response
