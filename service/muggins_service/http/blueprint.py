"""Declaring a route: one decorator both checks its requests and describes it in the spec."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from functools import partial, update_wrapper
from typing import Any, NamedTuple

import flask_smorest
from flask import Response, current_app, request
from marshmallow import EXCLUDE, Schema

from ..common import Json
from ..common.problems import NoDatabase, Problem
from ..people.account import Player
from ..people.callers import Caller, identify, wrong_player_key
from ..people.owners import Requester
from ..ratelimits.limits import AppClient, Limit
from ..service import Service
from .bodies import json_body
from .guards import closed, limited_client, needs_credential, shows_credential
from .home import is_from_home
from .parsing import credential, load, read_query, required_credential, seat_header
from .request_fields import EmptyRequest, Items
from .spreadsheets import CSV, CSV_SUFFIX

Route = Callable[..., Response]

WRONG_CREDENTIALS = Limit("wrong credentials", "60 per minute")
_CALLER = "muggins.caller"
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
    # What every route under it that takes a credential also has, as in an Operation.
    headers: Mapping[str, str] = {}
    problems: tuple[str, ...] = ()


class Operation(NamedTuple):
    """The options of `Blueprint.get`, `post` and the like."""

    methods: list[str]
    # None for an answer with no body.
    answer: type[Schema] | Json | None
    status: int = 200
    content_type: str | None = None
    body: type[Schema] | None = None
    query: type[Schema] | None = None
    access: Access = Access.ANYONE
    # Then the route itself must keep strangers out of a closed service.
    credentials_in_body: bool = False
    # Codes of its own. Those that follow from the other options are added.
    problems: tuple[str, ...] = ()
    # Spent by every request. Spend one in the route instead if a refusal should cost nothing.
    limit: Limit | None = None
    idempotent: bool = False
    etag: bool = False
    # Whether the answer also comes as CSV: by `Accept`, and at the same path with `.csv`.
    csv: bool = False
    # On Redis alone it then answers 501. A blueprint can say so for all its routes.
    needs_database: bool = False
    logged: bool = True
    # Descriptions of the request headers that only it reads, and of its other answers by status.
    headers: Mapping[str, str] = {}
    other_answers: Mapping[int, str] = {}


class Blueprint(flask_smorest.Blueprint):
    """With a `description` it has a tag of its own in the spec. Otherwise it names a `tag`."""

    def __init__(
        self,
        name: str,
        description: str = "",
        *,
        tag: str = "",
        path: PathParameter | None = None,
        subpath: PathParameter | None = None,
        needs_database: bool = False,
    ) -> None:
        super().__init__(name, __name__, description=description)
        self._tag, self.path_parameters = tag or name, [each for each in (path, subpath) if each]
        self._needs_database = needs_database
        self.operations: dict[str, Operation] = {}
        # The requests that the service itself sends: each one's body and OpenAPI operation.
        self.webhooks: dict[str, tuple[type[Schema], Json]] = {}

    def route(self, rule: str, **options: Any) -> Callable[[Route], Route]:  # type: ignore[override]
        """The function's name is the operation's id. It is handed the parsed query or body."""
        options.setdefault("needs_database", self._needs_database)
        return partial(self._add, rule, Operation(**options))

    def _add(self, path: str, op: Operation, route: Route) -> Route:
        view, declared = _with_arguments(route, op.body, op.query), op
        problems = [*op.problems, "malformed_request", "too_large", "internal_error"]
        # flask-smorest only describes the route: its own wrappers would parse and dump again.
        described = self.response(op.status, op.answer, content_type=op.content_type)(route)
        if op.body:
            problems += ["malformed_json", "too_slow", "unsupported_encoding"]
            required = any(field.required for field in op.body().fields.values())
            described = self.arguments(op.body, required=required)(described)
        if op.query:
            described = self.arguments(op.query, location="query")(described)
        if path.startswith("/v1/"):
            problems.append("invalid_request")
        if op.access is not Access.UNGUARDED:
            problems += ["unauthorized", "rate_limited", "unavailable"]
            view = _guarded(view, op)
        for parameter in self.path_parameters:
            if f"{parameter.name}>" in path:
                problems.append(parameter.not_found)
                if op.access in (Access.OPTIONAL, Access.REQUIRED):
                    problems += parameter.problems
                    op = op._replace(headers={**op.headers, **parameter.headers})
        if op.needs_database:
            problems.append("no_database")
        if op.idempotent:
            problems.append("idempotency_key_reused")
        self.operations[route.__name__] = op._replace(problems=tuple(problems))
        update_wrapper(view, self.doc(operationId=route.__name__)(described))
        self.add_url_rule(path, view_func=view, methods=op.methods, tags=[self._tag])
        if op.csv:
            as_file = declared._replace(csv=False, answer={"type": "string"}, content_type=CSV)
            self._add(path + CSV_SUFFIX, as_file, _for_file(route))
        return route


def _for_file(route: Route) -> Route:
    """The same route under a name of its own. It sees from its path what is wanted."""

    def as_file(*arguments: Json, **path: str) -> Response:
        return route(*arguments, **path)

    summary = (route.__doc__ or "").partition("\n")[0]
    as_file.__name__ = f"{route.__name__}_csv"
    as_file.__doc__ = f"{summary}, as a file\n\nThe CSV of the path without `.csv`, for Excel."
    return as_file


def _with_arguments(route: Route, body: type[Schema] | None, query: type[Schema] | None) -> Route:
    body_schema, query_schema = body() if body else None, query() if query else None
    only = query_schema.fields if query_schema and query_schema.unknown == EXCLUDE else None
    parameters = query_schema.fields if query_schema else {}
    repeatable = {name for name, field in parameters.items() if isinstance(field, Items)}

    def view(**path: str) -> Response:
        environ, arguments = request.environ, []
        if query_schema:
            arguments.append(load(query_schema, read_query(request, only, repeatable)))
        elif environ.get("QUERY_STRING") and request.path.startswith("/v1/"):
            load(_NO_FIELDS, read_query(request))
        if body_schema:
            arguments.append(load(body_schema, json_body(environ)))
        return route(*arguments, **path)

    return view


def _guarded(view: Route, op: Operation) -> Route:
    takes_ticket = op.query is not None and "ticket" in op.query().fields

    def is_let_in() -> bool:
        """Into a closed service. The route goes on to check that the credential is right."""
        return op.credentials_in_body or (
            op.access is not Access.ANYONE and shows_credential(takes_ticket)
        )

    def guarded(**path: str) -> Response:
        try:
            if needs_credential(service().settings) and not is_let_in():
                raise closed()
            if op.needs_database and not service().has_database:
                raise NoDatabase
            if op.limit:
                op.limit.spend(service(), client())
            return view(**path)
        except Problem as problem:
            raise count_if_wrong_credential(service(), client(), problem) from None

    return guarded


def count_if_wrong_credential(hosting: Service, address: str | None, problem: Problem) -> Problem:
    """The problem to answer with: the same one, unless it is one wrong credential too many."""
    try:
        if problem.code == "unauthorized":
            WRONG_CREDENTIALS.spend(hosting, address)
    except Problem as too_many:
        return too_many
    return problem


def service() -> Service:
    found: Service = current_app.extensions["muggins"]
    return found


def client() -> str | None:
    """The address that the request's limits count against, or None if it has no limits."""
    address = limited_client(request.environ, service().settings)
    if address and "HTTP_AUTHORIZATION" in request.environ:
        # The route says what is wrong with a credential, if it takes one.
        with suppress(Problem):
            if (player := _identified().player) and player.is_app:
                return AppClient(address, player.id, player.allowance)
    return address


def _identified() -> Caller:
    """Once for each request, though both its limits and its route ask."""
    if _CALLER not in request.environ:
        request.environ[_CALLER] = identify(service(), required_credential())
    who: Caller = request.environ[_CALLER]
    return who


def caller() -> Caller | None:
    return None if credential() is None else required_caller()


def required_caller() -> Caller:
    who = _identified()
    return who._replace(seat=seat_header()) if who.player and who.player.is_app else who


def account() -> Player | None:
    """For a route that takes an account's key, and no seat's token."""
    return None if credential() is None else required_account()


def required_account() -> Player:
    if (player := _identified().player) is None:
        raise wrong_player_key()
    return player


def requester() -> Requester:
    """For a route that takes an account's key, or none."""
    return requester_with(account())


def requester_with(player: Player | None) -> Requester:
    return Requester(player, is_from_home(request.environ, service()), client())
