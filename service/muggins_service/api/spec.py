"""The OpenAPI document: what flask-smorest gathers, with problems, security and examples."""

import inspect
import json
from collections import defaultdict
from collections.abc import Container, Mapping
from copy import deepcopy
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import flask_smorest
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask
from marshmallow import Schema

from ..model.problems import KINDS
from ..model.views import Json
from .operations import Access, Blueprint, Traits
from .parsing import MAX_KEY_LENGTH, SECRET_KEY_LENGTH
from .replies import PROBLEM_TYPE
from .schemas.people import WebhookMessage
from .schemas.reference import Problem

EXAMPLES = files(__package__) / "examples.json"

_SECURITY: dict[Access, list[Json]] = {
    Access.ANYONE: [],
    Access.OPTIONAL: [{"bearer": []}, {}],
    Access.REQUIRED: [{"bearer": []}],
}
_BEARER = {
    "type": "http",
    "scheme": "bearer",
    "description": "A seat's token, or a registered player's key.",
}


def _header(name: str, about: str, **schema: object) -> Json:
    return {
        "name": name,
        "in": "header",
        "description": about,
        "schema": {"type": "string", **schema},
    }


_IDEMPOTENCY_KEY = _header(
    "Idempotency-Key",
    "A repeat with the same key within 24 hours changes nothing, and gets the first answer's "
    "events with the present view. Where the answer holds credentials the key is a secret: "
    f"random, and {SECRET_KEY_LENGTH} characters or more.",
    minLength=1,
    maxLength=MAX_KEY_LENGTH,
)
_IF_NONE_MATCH = _header("If-None-Match", "An earlier answer's `ETag`.")
_ETAG = {"ETag": {"description": "Changes when the answer does.", "schema": {"type": "string"}}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


_WEBHOOK = {
    "operationId": "receive_webhook",
    "summary": "A decision opened, or the game ended",
    "description": "Sent to a game's `webhook`, at least once, and signed as Standard Webhooks "
    "describes. A repeat has the same `webhook-id`.",
    "parameters": [
        {**_header(f"webhook-{name}", "See Standard Webhooks."), "required": True}
        for name in ("id", "timestamp", "signature")
    ],
    "requestBody": {
        "required": True,
        "content": {
            "application/json": {"schema": {"$ref": "#/components/schemas/WebhookMessage"}}
        },
    },
    "responses": {"200": {"description": "Any 2xx, or 410, ends the attempts to send it."}},
}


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
        self._traits: dict[str, Traits] = {}
        for blueprint in blueprints:
            _merge_parameters(blueprint)
            self.register_blueprint(blueprint)
            self._traits |= blueprint.traits
        assert self.spec is not None
        self.spec.components.schema("WebhookMessage", schema=WebhookMessage)

    def _register_pagination_header(self) -> None:
        """Lists are paged in their bodies, so flask-smorest's header would be an unused schema."""

    def document(self) -> Json:
        assert self.spec is not None
        spec: Json = deepcopy(self.spec.to_dict())
        examples = json.loads(EXAMPLES.read_text("utf-8"))
        for item in spec["paths"].values():
            for parameter in item.get("parameters", ()):
                parameter["description"] = "The game's `id`."
            for operation in (item[method] for method in item if method != "parameters"):
                _complete(operation, self._traits[operation["operationId"]], examples["problems"])
                _add_examples(operation, examples["operations"])
        for schema in spec["components"]["schemas"].values():
            _put_defaults_in_words(schema)
        _link_to_games(spec["paths"])
        guide = (files(__package__) / "guide.md").read_text("utf-8")
        return {
            "openapi": spec["openapi"],
            "info": {**spec["info"], "summary": "Cribbage as a service.", "description": guide},
            "servers": [{"url": "/", "description": "The service that served this document."}],
            "tags": spec["tags"],
            "paths": spec["paths"],
            "webhooks": {"game": {"post": _WEBHOOK}},
            "components": {
                "schemas": dict(sorted(spec["components"]["schemas"].items())),
                "examples": {code: {"value": body} for code, body in examples["problems"].items()},
                "securitySchemes": {"bearer": _BEARER},
            },
        }


def _merge_parameters(blueprint: Blueprint) -> None:
    """flask-smorest would let the parameters in a route's `doc` replace those of its query."""
    for route in blueprint._docs.values():
        for doc in route.values():
            if doc and "arguments" in doc:
                doc["arguments"]["parameters"] += doc["manual_doc"].pop("parameters", [])


def _link_to_games(paths: Json) -> None:
    """Tell tools that a new game's id is what the routes of a game take."""
    links = {
        operation["operationId"]: {
            "operationId": operation["operationId"],
            "parameters": {"game_id": "$response.body#/game/id"},
        }
        for path, item in paths.items()
        for method, operation in item.items()
        if "{game_id}" in path and method != "parameters"
    }
    paths["/v1/games"]["post"]["responses"]["201"]["links"] = links


def _put_defaults_in_words(schema: Json) -> None:
    """openapi-typescript makes a field with a `default` required, even in a request."""
    for field in schema["properties"].values():
        if "default" in field:
            default = json.dumps(field.pop("default"))
            field["description"] = f"{field.get('description', '')} Default: `{default}`.".lstrip()


def _complete(operation: Json, traits: Traits, recorded: Container[str]) -> None:
    responses = operation["responses"]
    operation["security"] = _SECURITY[traits.access]
    if traits.idempotent:
        operation.setdefault("parameters", []).append(_IDEMPOTENCY_KEY)
    if traits.etag:
        operation.setdefault("parameters", []).append(_IF_NONE_MATCH)
        responses["200"]["headers"] = _ETAG
        responses["304"] = {"description": "Unchanged since that `ETag`."}

    by_status = defaultdict(list)
    for code in dict.fromkeys(traits.problems):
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
        success = next(iter(operation["responses"].values()))
        for content in success["content"].values():
            content["example"] = recorded["answer"]
