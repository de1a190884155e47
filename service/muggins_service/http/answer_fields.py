"""Fields of answers. They describe the spec and dump nothing: the tests hold answers to them.

A field is always present unless `optional`. Values that may grow are strings, never enums.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from marshmallow import EXCLUDE, Schema, fields

F = TypeVar("F")


class Answer(Schema):
    class Meta:
        # Leaves the spec's objects open, so that a strict client survives a new field.
        unknown = EXCLUDE


def _field(
    kind: Callable[..., F], about: str = "", *, null: bool = False, optional: bool = False
) -> F:
    metadata = {"description": about} if about else {}
    return kind(required=not optional, allow_none=null, metadata=metadata)


text, flag = partial(_field, fields.String), partial(_field, fields.Boolean)
whole, number = partial(_field, fields.Integer), partial(_field, fields.Float)
time = partial(_field, fields.DateTime)


def card(about: str = "", **flags: bool) -> fields.String:
    field: fields.String = text(about, **flags)
    field.metadata = {**field.metadata, "pattern": "^[A2-9TJQK][CDHS]$"}
    return field


def one(schema: type[Schema], about: str = "", **flags: bool) -> fields.Nested:
    return _field(partial(fields.Nested, schema), about, **flags)


def many(
    item: fields.Field[Any] | type[Schema], about: str = "", **flags: bool
) -> fields.List[Any]:
    inner = one(item) if isinstance(item, type) else item
    return _field(partial(fields.List, inner), about, **flags)


def cards(about: str = "", **flags: bool) -> fields.List[Any]:
    return many(card(), about, **flags)


class FieldError(Answer):
    field = text("A dotted path, such as `seats.1.name`.")
    message = text()


class Problem(Answer):
    """An error, in the form of RFC 9457."""

    type = text("`about:blank`: tell problems apart by `code`.")
    title = text("The status, in words.")
    status = whole()
    code = text("Stable, for programs.")
    detail = text("What went wrong and what to do instead, for people.")
    errors = many(FieldError, "With `invalid_request`.", optional=True)
    actions = many(text(), "With status 409: what the game awaits from the seat.", optional=True)
    request_id = text("With `internal_error`: finds the fault in the service's log.", optional=True)
