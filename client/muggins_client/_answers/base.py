"""What all answers share, and how one gains a field.

A new field needs a default, so that an earlier service's answers are still read. It must not move
the others, which callers may give or match by position. So it goes last, or, if its class has
subclasses, in a keyword-only base.
"""

from typing import TypeAlias, TypeVar

from msgspec import Struct, field

T = TypeVar("T")

Cards: TypeAlias = tuple[str, ...]


class Answer(Struct, frozen=True, omit_defaults=True):
    pass


def if_absent(value: T) -> T:
    """The default of a field that today's service always sends, so `to_builtins` never omits it."""
    return field(default_factory=lambda: value)
