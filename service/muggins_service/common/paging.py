"""Lists are read a page at a time."""

from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

# A list may come in parts, each with an order of its own. One that doesn't is all in this part.
LAST_PART = 2


class Cursor(NamedTuple):
    """Where an item stands in its list, so that the next page can start after it."""

    part: int
    time: int
    id: str


class Page(NamedTuple, Generic[T]):
    items: list[T]
    # None on the last page.
    cursor: Cursor | None
