"""Asking for a page of a list, and answering with one. To clients a cursor is opaque."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

import msgspec

from ..common import Json
from ..common.paging import LAST_PART, Cursor, wrong_cursor
from ..common.times import NEVER
from ..ratelimits.limits import Limit
from . import request_fields as f

LISTS = Limit("lists", "600 per minute", for_apps=5)


class PageQuery(f.Request):
    limit = f.Whole("The most items on a page.", 1, 100, as_text=True, load_default=50)
    cursor = f.text("The `next_cursor` of the page before.", 4000)


def cursor_in(query: Json) -> Cursor | None:
    if "cursor" not in query:
        return None
    try:
        cursor = msgspec.json.decode(urlsafe_b64decode(query["cursor"] + "=="), type=Cursor)
    except (ValueError, msgspec.DecodeError):
        cursor = None
    is_in_range = cursor and 0 <= cursor.part <= LAST_PART and 0 <= cursor.time <= NEVER
    # PostgreSQL's text can't hold a NUL.
    if cursor is None or not is_in_range or "\0" in cursor.id:
        raise wrong_cursor()
    return cursor


def page_json(items: list[Json], cursor: Cursor | None) -> Json:
    return {"items": items, "next_cursor": cursor and cursor_text(cursor)}


def cursor_text(cursor: Cursor) -> str:
    return urlsafe_b64encode(msgspec.json.encode(cursor)).decode().rstrip("=")
