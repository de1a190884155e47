"""Holds answers to the committed spec, and more strictly than it does: nothing unlisted."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

SPEC = json.loads((Path(__file__).parents[2] / "openapi" / "openapi.json").read_text("utf-8"))
PROBLEM = {"$ref": "#/components/schemas/Problem"}
OPERATIONS = [
    (method.upper(), path, operation)
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
]


def _closed(schema):
    """The schema with no room for new fields or values."""
    closed = dict(schema)
    if "properties" in schema:
        closed["properties"] = {name: _closed(each) for name, each in schema["properties"].items()}
        closed["additionalProperties"] = False
    if "items" in schema:
        closed["items"] = _closed(schema["items"])
    if "x-extensible-enum" in schema:
        closed["enum"] = [*schema["x-extensible-enum"], None]  # Its `type` says if null will do.
    return closed


_CLOSED = {name: _closed(schema) for name, schema in SPEC["components"]["schemas"].items()}


@cache
def _validator(schema_text):
    schema = {**json.loads(schema_text), "components": {"schemas": _CLOSED}}
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)


def check_against(schema, value):
    _validator(json.dumps(schema)).validate(value)


_ROUTES = [
    (method, re.compile(re.sub(r"{\w+}", "[^/.]+", template)), operation)
    for method, template, operation in OPERATIONS
]


def find_operation(method, path):
    for its_method, pattern, operation in _ROUTES:
        if its_method == method and pattern.fullmatch(path):
            return operation
    return None


def check_response(response):
    request = response.request
    operation = find_operation(request.method, request.url.path)
    content_type = response.headers.get("Content-Type", "").partition(";")[0]
    if response.status_code >= 400 and request.method != "HEAD":
        assert content_type == "application/problem+json"
        check_against(PROBLEM, response.json())
        assert response.json()["status"] == response.status_code
    if operation is None:
        return
    documented = operation["responses"][str(response.status_code)]
    if response.status_code >= 400:
        assert f"`{response.json()['code']}`" in documented["description"]
    elif content_type == "text/csv" and "text/csv" in request.headers.get("Accept", "").lower():
        assert find_operation("GET", request.url.path.removesuffix(".csv") + ".csv")
    elif "content" in documented:
        schema = documented["content"][content_type]["schema"]
        if content_type == "application/json":
            check_against(schema, response.json())
