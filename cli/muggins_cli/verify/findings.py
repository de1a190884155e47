"""What checking a record can come to."""

from typing import NamedTuple


class Mismatch(Exception):
    """The record is not that of a fair game."""


class Uncheckable(Exception):
    """The record says nothing either way."""


class Finding(NamedTuple):
    is_checked: bool
    text: str
