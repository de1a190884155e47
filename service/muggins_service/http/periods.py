"""Times in requests: a date, which is a day in UTC, or a time in RFC 3339."""

import re
import unicodedata
from datetime import UTC, date, datetime
from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from ..common import Json
from ..common.times import DAY, NEVER, SECOND
from . import request_fields as f

# A "+" that was not escaped in the URL arrives as a space.
_SPACE_BEFORE_OFFSET = re.compile(r"(?<=:\d\d)((?:\.\d+)?) (?=\d\d(:?\d\d)?$)")


class Moment(fields.String):
    """Loads as milliseconds. A date is its day's start, or with `is_end` the next day's."""

    def __init__(self, about: str, *, is_end: bool = False) -> None:
        super().__init__(metadata={"description": about, "examples": ["2027-01-01"]})
        self._is_end = is_end

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, str):
            raise ValidationError("must be a string")
        typed = unicodedata.normalize("NFKC", value).strip().upper()
        try:
            moment = datetime.fromisoformat(_SPACE_BEFORE_OFFSET.sub(r"\1+", typed))
        except ValueError:
            example = (
                "must be a date such as 2027-01-31, or a time such as 2027-01-31T19:00:00-05:00"
            )
            raise ValidationError(example) from None
        start = round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * SECOND)
        return min(max(start + (DAY if self._is_end and _is_date(typed) else 0), 0), NEVER)


def _is_date(text: str) -> bool:
    try:
        date.fromisoformat(text)
    except ValueError:
        return False
    return True


class PeriodQuery(f.Request):
    since = Moment("Only games that ended on or after this date (in UTC), or this time.")
    until = Moment(
        "Only those that ended on or before this date, or before this time.", is_end=True
    )

    @validates_schema
    def _check_order(self, query: Json, **_: object) -> None:
        if query.get("since", 0) > query.get("until", NEVER):
            raise ValidationError("must not be before since", "until")
