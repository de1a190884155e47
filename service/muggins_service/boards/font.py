"""The font that comes with the service, since a slim machine has none of its own."""

import os
import re
import tempfile
from functools import cache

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
def descriptor() -> int:
    """The package gives bytes, and the renderer wants a file.

    A file with no name leaves nothing behind, and one in memory needs no disk that can be written.
    """
    from pymupdf_fonts import myfont

    if hasattr(os, "memfd_create"):
        number = os.memfd_create(FAMILY)
    else:
        number, name = tempfile.mkstemp()
        os.unlink(name)  # noqa: PTH108
    with os.fdopen(number, "wb", closefd=False) as file:
        file.write(myfont("figbo"))
    return number
