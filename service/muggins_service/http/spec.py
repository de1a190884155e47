"""The OpenAPI document: what flask-smorest gathers, with problems, security and examples."""

import inspect
import json
from collections import defaultdict
from collections.abc import Container, Mapping
from copy import deepcopy
from functools import cached_property
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import flask_smorest
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask
from marshmallow import Schema

from ..common import Json
from ..common.problems import KINDS
from .answer_fields import Problem
from .blueprint import Access, Blueprint, Operation, PathParameter
from .guards import API_KEY_HEADER
from .parsing import MAX_KEY_LENGTH, SECRET_KEY_LENGTH
from .replies import PROBLEM_TYPE
from .spreadsheets import CSV

EXAMPLES = files(__package__) / "examples.json"

_SCHEMES = {
    "bearer": {
        "type": "http",
        "scheme": "bearer",
        "description": "A seat's token, or an account's key: a person's, a bot's or an app's.",
    },
    "apiKey": {
        "type": "apiKey",
        "in": "header",
        "name": API_KEY_HEADER,
        "description": "A key from the service's operator, which lifts the rate limits. An open "
        "service needs none. A closed one needs it, unless the request has a token, a player's "
        "key or a ticket that the operation takes.",
    },
}
# One document serves open and closed services, so no operation insists on the operator's key.
_ANYONE: list[Json] = [{"apiKey": []}, {}]
_SEATED: list[Json] = [{"bearer": []}, {"bearer": [], "apiKey": []}]
# Access.ANYONE is the document's default: openapi-python-client wants a token for any operation
# that has a list of its own.
_SECURITY: dict[Access, list[Json]] = {
    Access.UNGUARDED: [],
    Access.OPTIONAL: [*_SEATED, *_ANYONE],
    Access.REQUIRED: _SEATED,
}


def header(name: str, about: str, **schema: object) -> Json:
    schema = {"type": "string", **schema}
    return {"name": name, "in": "header", "description": about, "schema": schema}


_IDEMPOTENCY_KEY = header(
    "Idempotency-Key",
    "A repeat with the same key within 24 hours changes nothing, and gets the first answer's "
    "events with the present view. Where the answer holds credentials the key is a secret: "
    f"random, and {SECRET_KEY_LENGTH} characters or more.",
    minLength=1,
    maxLength=MAX_KEY_LENGTH,
)
_IF_NONE_MATCH = header("If-None-Match", "An earlier answer's `ETag`.")
_ETAG = {"ETag": {"description": "Changes when the answer does.", "schema": {"type": "string"}}}
_LINK = {"Link": {"description": "The next page, if any.", "schema": {"type": "string"}}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


class _DocstringsAsDescriptions(MarshmallowPlugin):
    def schema_helper(self, name: str, definition: Json, **kwargs: Any) -> Any:  # type: ignore[override]
        described = super().schema_helper(name, definition, **kwargs)
        if schema := kwargs.get("schema"):
            about = (type(schema) if isinstance(schema, Schema) else schema).__doc__
            described |= {"description": inspect.cleandoc(about)} if about else {}
        return described


class Api(flask_smorest.Api):
    ERROR_SCHEMA = Problem  # type: ignore[assignment]
    DEFAULT_ERROR_RESPONSE_NAME = ""

    def __init__(self, app: Flask, blueprints: list[Blueprint]) -> None:
        about = {
            "title": "Muggins",
            "version": version("muggins"),
            "openapi_version": "3.1.0",
            "marshmallow_plugin": _DocstringsAsDescriptions(),
        }
        super().__init__(app, spec_kwargs=about)
        self._blueprints, self._flask = blueprints, app
        self.operations: dict[str, Operation] = {}
        self._parameters: dict[str, PathParameter] = {}
        for blueprint in blueprints:
            app.register_blueprint(blueprint)
            self.operations |= blueprint.operations
            self._parameters |= {each.name: each for each in blueprint.path_parameters}

    @cached_property
    def _gathered(self) -> Json:
        """Left until the document is asked for, since it would be a sixth of a worker's start."""
        assert self.spec is not None
        webhooks = {}
        for blueprint in self._blueprints:
            blueprint.register_views_in_doc(
                self, self._flask, self.spec, name=blueprint.name, parameters=None
            )
            self.spec.tag({"name": blueprint.name, "description": blueprint.description})
            for name, (body, operation) in blueprint.webhooks.items():
                self.spec.components.schema(body.__name__, schema=body)
                schema = {"$ref": f"#/components/schemas/{body.__name__}"}
                operation["requestBody"]["content"] = {"application/json": {"schema": schema}}
                # The service signs what it sends, and shows no credential.
                webhooks[name] = {"post": {**operation, "security": []}}
        return {**self.spec.to_dict(), "webhooks": webhooks}

    def document(self) -> Json:
        spec = deepcopy(self._gathered)
        examples = json.loads(EXAMPLES.read_text("utf-8"))
        tags = [tag for tag in spec["tags"] if tag["description"]]
        order = [tag["name"] for tag in tags]
        paths = dict(sorted(spec["paths"].items(), key=lambda it: order.index(_tag_of(it[1]))))
        operations = {op["operationId"]: op for item in paths.values() for op in _operations(item)}
        for name, operation in operations.items():
            _complete(operation, self.operations[name], examples["problems"])
            _add_examples(operation, examples["operations"])
        for item in paths.values():
            for parameter in item.get("parameters", ()):
                declared = self._parameters[parameter["name"]]
                parameter["description"] = declared.description
                _link(declared, _operations(item), operations)
        schemas = spec["components"]["schemas"]
        # flask-smorest always adds this, but lists here are paged in their bodies.
        del schemas["PaginationMetadata"]
        for schema in schemas.values():
            _put_defaults_in_words(schema)
        # Some problems, such as an unknown route, belong to no operation.
        problems = examples["problems"]
        answered = {code for each in self.operations.values() for code in each.problems}
        schemas["Problem"]["examples"] = [problems[x] for x in problems if x not in answered]
        guide = (files(__package__) / "guide.md").read_text("utf-8")
        return {
            "openapi": spec["openapi"],
            "info": {**spec["info"], "summary": "Cribbage as a service.", "description": guide},
            "servers": [{"url": "/", "description": "The service that served this document."}],
            "security": _ANYONE,
            "tags": tags,
            "paths": paths,
            "webhooks": spec["webhooks"],
            "components": {
                "schemas": dict(sorted(schemas.items())),
                "examples": {
                    code: {"value": problems[code]} for code in problems if code in answered
                },
                "securitySchemes": _SCHEMES,
            },
        }


def _operations(path_item: Json) -> list[Json]:
    return [operation for method, operation in path_item.items() if method != "parameters"]


def _tag_of(path_item: Json) -> Any:
    return _operations(path_item)[0]["tags"][0]


def _success(operation: Json) -> Any:
    return next(iter(operation["responses"].values()))


def _link(parameter: PathParameter, takers: list[Json], operations: Json) -> None:
    """Tell tools which answer holds a value for the parameter that these operations take."""
    if parameter.source:
        maker, pointer = parameter.source
        links = _success(operations[maker]).setdefault("links", {})
        for name in (each["operationId"] for each in takers):
            links[name] = {"operationId": name, "parameters": {parameter.name: pointer}}


def _put_defaults_in_words(schema: Json) -> None:
    """openapi-typescript makes a field with a `default` required, even in a request."""
    for field in schema["properties"].values():
        if "default" in field:
            default = json.dumps(field.pop("default"))
            field["description"] = f"{field.get('description', '')} Default: `{default}`.".lstrip()


def _complete(operation: Json, declared: Operation, recorded: Container[str]) -> None:
    responses = operation["responses"]
    if declared.access is not Access.ANYONE:
        operation["security"] = _SECURITY[declared.access]
    responses |= {str(code): {"description": text} for code, text in declared.other_answers.items()}
    if declared.idempotent:
        operation.setdefault("parameters", []).append(_IDEMPOTENCY_KEY)
    if declared.etag:
        operation.setdefault("parameters", []).append(_IF_NONE_MATCH)
        responses["200"]["headers"] = _ETAG
        responses["304"] = {"description": "Unchanged since that `ETag`."}

    # Last, since some generated clients take their parameters by position.
    for name, about in declared.headers.items():
        operation.setdefault("parameters", []).append(header(name, about))
    # Only the `.csv` path is described as CSV: with two types, generated clients lose the JSON's.
    if declared.content_type == CSV:
        responses["200"]["headers"] = _LINK
    by_status = defaultdict(list)
    for code in dict.fromkeys(declared.problems):
        by_status[KINDS[code].status].append(code)
    for status, codes in by_status.items():
        responses[str(status)] = {
            "description": "\n".join(f"- `{code}`: {KINDS[code].meaning}" for code in codes),
            "content": {
                PROBLEM_TYPE: {
                    "schema": {"$ref": "#/components/schemas/Problem"},
                    "examples": {
                        code: {"$ref": f"#/components/examples/{code}"}
                        for code in codes
                        if code in recorded
                    },
                }
            },
            **({"headers": _RETRY_AFTER} if status in (429, 503) else {}),
        }
    operation["responses"] = dict(sorted(responses.items()))


def _add_examples(operation: Json, examples: Mapping[str, Json]) -> None:
    recorded = examples.get(operation["operationId"], {})
    if "request" in recorded:
        operation["requestBody"]["content"]["application/json"]["example"] = recorded["request"]
    if "answer" in recorded:
        for content in _success(operation).get("content", {}).values():
            content["example"] = recorded["answer"]
