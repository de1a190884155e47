"""Fields of answers. They describe the spec and dump nothing: the tests hold answers to them.

A field is always present unless `optional`. Values that may grow are strings, never enums.
"""

from typing import Any

from marshmallow import EXCLUDE, Schema, fields


class Answer(Schema):
    class Meta:
        # Leaves the spec's objects open, so that a strict client survives a new field.
        unknown = EXCLUDE


def _options(about: str, *, null: bool = False, optional: bool = False) -> dict[str, Any]:
    metadata = {"description": about} if about else {}
    return {"required": not optional, "allow_none": null, "metadata": metadata}


def text(about: str = "", **flags: bool) -> fields.String:
    return fields.String(**_options(about, **flags))


def card(about: str = "", **flags: bool) -> fields.String:
    field = text(about, **flags)
    field.metadata = {**field.metadata, "pattern": "^[A2-9TJQK][CDHS]$"}
    return field


def whole(about: str = "", **flags: bool) -> fields.Integer:
    return fields.Integer(**_options(about, **flags))


def number(about: str = "", **flags: bool) -> fields.Float:
    return fields.Float(**_options(about, **flags))


def flag(about: str = "", **flags: bool) -> fields.Boolean:
    return fields.Boolean(**_options(about, **flags))


def time(about: str = "", **flags: bool) -> fields.DateTime:
    return fields.DateTime(**_options(about, **flags))


def one(schema: type[Schema], about: str = "", **flags: bool) -> fields.Nested:
    return fields.Nested(schema, **_options(about, **flags))


def many(
    item: fields.Field[Any] | type[Schema], about: str = "", **flags: bool
) -> fields.List[Any]:
    return fields.List(one(item) if isinstance(item, type) else item, **_options(about, **flags))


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
