"""Declaring a route: one decorator both checks its requests and describes it in the spec."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import update_wrapper
from typing import Any

import flask_smorest
from flask import Response, current_app, request
from marshmallow import Schema

from ..model.credentials import Caller
from ..model.problems import Problem
from ..usecases import throttles
from ..usecases.players import identify
from ..usecases.service import Service
from .bodies import json_body
from .guards import admit, limited_client
from .parsing import credential, load, read_query, required_credential
from .schemas.requests import EmptyRequest

Route = Callable[..., Response]

_OPEN_TO_ALL = ("/healthz", "/readyz")
_NO_FIELDS = EmptyRequest()


class Access(Enum):
    ANYONE = "anyone"
    # A credential may be sent, and must then be right.
    OPTIONAL = "optional"
    REQUIRED = "required"


@dataclass(frozen=True)
class Traits:
    """What `spec.py` needs to know of an operation beyond its schemas."""

    access: Access
    problems: tuple[str, ...]
    idempotent: bool
    etag: bool


class Blueprint(flask_smorest.Blueprint):
    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, description=description)
        self.traits: dict[str, Traits] = {}

    def operation(
        self,
        method: str,
        path: str,
        *,
        answer: type[Schema] | dict[str, Any],
        status: int = 200,
        content_type: str | None = None,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        access: Access = Access.ANYONE,
        problems: tuple[str, ...] = (),
        limit: throttles.Limit | None = None,
        idempotent: bool = False,
        etag: bool = False,
        doc: dict[str, Any] | None = None,
    ) -> Callable[[Route], Route]:
        """The function's name is the operation's id. It is handed the parsed body or query."""

        def register(route: Route) -> Route:
            view = _with_arguments(route, body, query)
            implied = ["malformed_request", "too_large", "internal_error"]
            # flask-smorest only describes the route: its own wrappers would parse and dump again.
            described = self.response(status, answer, content_type=content_type)(route)
            if body:
                implied += ["malformed_json", "too_slow"]
                required = any(field.required for field in body().fields.values())
                described = self.arguments(body, required=required)(described)
            if query:
                described = self.arguments(query, location="query")(described)
            if path.startswith("/v1/"):
                implied.append("invalid_request")
            if path not in _OPEN_TO_ALL:
                implied += ["unauthorized", "rate_limited", "unavailable"]
                view = _guarded(view, access, limit)
            if "<game_id>" in path:
                implied.append("game_not_found")
            if idempotent:
                implied.append("idempotency_key_reused")
            self.traits[route.__name__] = Traits(access, (*problems, *implied), idempotent, etag)
            described = self.doc(operationId=route.__name__, **(doc or {}))(described)
            self.add_url_rule(path, view_func=update_wrapper(view, described), methods=[method])
            return route

        return register


def _with_arguments(route: Route, body: type[Schema] | None, query: type[Schema] | None) -> Route:
    body_schema, query_schema = body() if body else None, query() if query else None

    def view(**path: str) -> Response:
        environ, arguments = request.environ, []
        if query_schema:
            arguments.append(load(query_schema, read_query(request)))
        elif environ.get("QUERY_STRING") and request.path.startswith("/v1/"):
            load(_NO_FIELDS, read_query(request))
        if body_schema:
            arguments.append(load(body_schema, json_body(environ)))
        return route(*arguments, **path)

    return view


def _guarded(view: Route, access: Access, limit: throttles.Limit | None) -> Route:
    takes_credential = access is not Access.ANYONE

    def guarded(**path: str) -> Response:
        hosting = service()
        try:
            admit(hosting.settings, takes_credential=takes_credential)
            if limit:
                throttles.spend(hosting, limit, limited_client(hosting.settings))
            return view(**path)
        except Problem as problem:
            if problem.code == "unauthorized":
                client = limited_client(hosting.settings)
                throttles.spend(hosting, throttles.WRONG_CREDENTIALS, client)
            raise

    return guarded


def service() -> Service:
    found: Service = current_app.extensions["muggins"]
    return found


def caller() -> Caller | None:
    secret = credential()
    return None if secret is None else identify(service(), secret)


def required_caller() -> Caller:
    return identify(service(), required_credential())
