"""Paged lists. A cursor is the place of a page's last item, opaque to clients."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

import msgspec

from ..model.problems import Problem
from ..model.views import Json
from ..usecases.lists import Page, Place


def place_in(query: Json) -> Place | None:
    if "cursor" not in query:
        return None
    try:
        place = msgspec.json.decode(urlsafe_b64decode(query["cursor"] + "=="), type=Place)
    except (ValueError, msgspec.DecodeError):
        place = None
    if place is None or not 0 <= place.time < 10**14:
        raise Problem.invalid(("cursor", "must be the next_cursor of an earlier page"))
    return place


def page_json(page: Page[Any], items: list[Json]) -> Json:
    cursor = page.last and urlsafe_b64encode(msgspec.json.encode(page.last)).decode().rstrip("=")
    return {"items": items, "next_cursor": cursor}
