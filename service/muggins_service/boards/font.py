"""The font that comes with the service, since a slim machine has none of its own."""

import re
from functools import cache
from typing import BinaryIO

from .files import nameless_file

FAMILY = "FiraGO"

_OUTSIDE_THE_FONT = re.compile(
    "[^ -~\u00a0-\u02b2\u1ea0-\u1ef9"  # Latin
    "\u0384-\u03ce\u0400-\u0479\u048a-\u052f\u10d0-\u10ff"  # Greek, Cyrillic and Georgian
    "\u0591-\u05ea\u0620-\u063c\u0640-\u0656\u0660-\u06d5"  # Hebrew and Arabic
    "\u0900-\u0952\u0955-\u0970\u0e01-\u0e5b"  # Devanagari and Thai
    "\u200b-\u2015\u2018-\u201e\u2026\u2068\u2069]"  # Punctuation, and marks of direction
)


def surely_covers(text: str) -> bool:
    return not _OUTSIDE_THE_FONT.search(text)


@cache
def file() -> BinaryIO:
    """The package gives bytes, and the renderer wants a file."""
    from pymupdf_fonts import myfont

    font = nameless_file()
    font.write(myfont("figbo"))
    font.flush()
    return font
