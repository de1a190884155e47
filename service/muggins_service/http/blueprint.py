"""Declaring a route: one decorator both checks its requests and describes it in the spec."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import update_wrapper
from typing import Any, NamedTuple

import flask_smorest
from flask import Response, current_app, request
from marshmallow import Schema

from ..accounts.callers import Caller, identify
from ..common import Json
from ..common.problems import Problem
from ..ratelimits.limits import Limit
from ..service import Service
from .bodies import json_body
from .guards import admit, limited_client
from .parsing import credential, load, read_query, required_credential
from .request_fields import EmptyRequest
from .request_log import UNLOGGED

Route = Callable[..., Response]

WRONG_CREDENTIALS = Limit("wrong credentials", "60 per minute")
_NO_FIELDS = EmptyRequest()


class Access(Enum):
    # For health checks: not even a closed service asks for anything.
    UNGUARDED = "unguarded"
    ANYONE = "anyone"
    # A credential may be sent, and must then be right.
    OPTIONAL = "optional"
    REQUIRED = "required"


class PathParameter(NamedTuple):
    name: str
    description: str
    # The problem for a value that names nothing.
    not_found: str
    # The operation that makes a value, and where in its answer that is, for the spec's links.
    source: tuple[str, str] | None = None


class Traits(NamedTuple):
    """What the spec and CORS need to know of an operation beyond its schemas."""

    method: str
    access: Access
    problems: tuple[str, ...]
    idempotent: bool
    etag: bool
    # A description of each request header of its own.
    headers: Mapping[str, str]


class Blueprint(flask_smorest.Blueprint):
    """With a `description` it has a tag of its own in the spec. Otherwise it names a `tag`."""

    def __init__(
        self, name: str, description: str = "", *, tag: str = "", path: PathParameter | None = None
    ) -> None:
        super().__init__(name, __name__, description=description)
        self._tag, self.path_parameter = tag or name, path
        self.traits: dict[str, Traits] = {}
        # The requests that the service itself sends: each one's body and OpenAPI operation.
        self.webhooks: dict[str, tuple[type[Schema], Json]] = {}

    def operation(
        self,
        method: str,
        path: str,
        *,
        answer: type[Schema] | Json,
        status: int = 200,
        content_type: str | None = None,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        headers: Mapping[str, str] | None = None,
        access: Access = Access.ANYONE,
        problems: tuple[str, ...] = (),
        limit: Limit | None = None,
        idempotent: bool = False,
        etag: bool = False,
        logged: bool = True,
        **doc: Any,
    ) -> Callable[[Route], Route]:
        """flask-smorest's `route`, `arguments`, `response` and `doc` in one.

        The function's name is the operation's id. It is handed the parsed query or body.
        """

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
            if access is not Access.UNGUARDED:
                implied += ["unauthorized", "rate_limited", "unavailable"]
                view = _guarded(view, access, limit)
            if self.path_parameter and f"<{self.path_parameter.name}>" in path:
                implied.append(self.path_parameter.not_found)
            if idempotent:
                implied.append("idempotency_key_reused")
            self.traits[route.__name__] = Traits(
                method, access, (*problems, *implied), idempotent, etag, headers or {}
            )
            described = self.doc(operationId=route.__name__, **doc)(described)
            view = update_wrapper(view if logged else _unlogged(view), described)
            self.add_url_rule(path, view_func=view, methods=[method], tags=[self._tag])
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


def _guarded(view: Route, access: Access, limit: Limit | None) -> Route:
    def guarded(**path: str) -> Response:
        try:
            admit(service().settings, takes_credential=access is not Access.ANYONE)
            if limit:
                limit.spend(service(), client())
            return view(**path)
        except Problem as problem:
            if problem.code == "unauthorized":
                WRONG_CREDENTIALS.spend(service(), client())
            raise

    return guarded


def _unlogged(view: Route) -> Route:
    def unlogged(**path: str) -> Response:
        request.environ[UNLOGGED] = True
        return view(**path)

    return unlogged


def service() -> Service:
    found: Service = current_app.extensions["muggins"]
    return found


def client() -> str | None:
    """The address that the request's limits count against, or None if it has no limits."""
    return limited_client(service().settings)


def caller() -> Caller | None:
    secret = credential()
    return None if secret is None else identify(service(), secret)


def required_caller() -> Caller:
    return identify(service(), required_credential())
