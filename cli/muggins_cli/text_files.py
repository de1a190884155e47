"""How the commands turn what a user saved or piped into text."""

from collections.abc import Generator, Iterator
from functools import partial
from itertools import chain, dropwhile, repeat

import click

from .terminal import one_line

# UTF-8, with or without the byte order mark that Windows editors add.
ENCODING = "utf-8-sig"
NOT_UTF_8 = "it is not UTF-8 text; open it in an editor, and save it with the encoding UTF-8"
LONGEST_LINE = 16 * 2**20


def lines_of(source: str) -> Generator[str, None, None]:
    """Of a file, or of standard input for "-". A line that is too long comes in pieces."""
    try:
        with click.open_file(source, encoding=ENCODING) as file:
            yield from iter(partial(file.readline, LONGEST_LINE), "")
    except UnicodeDecodeError:
        raise unreadable(source, NOT_UTF_8) from None
    except OSError as error:
        raise unreadable(source, error.strerror) from None


def peeked(lines: Iterator[str]) -> tuple[str, Iterator[str]]:
    """The first line that is not blank, and all the lines again, each at its number."""
    blanks, first = next(dropwhile(lambda each: each[1].isspace(), enumerate(lines)), (0, ""))
    return first, chain(repeat("\n", blanks), filter(None, [first]), lines)


def is_json(first_line: str) -> bool:
    return first_line.lstrip().startswith(("{", "["))


def name_of(source: str) -> str:
    return "standard input" if source == "-" else click.format_filename(source)


def unreadable(source: str, reason: object) -> click.UsageError:
    return click.UsageError(one_line(f"can't read {name_of(source)}: {reason}"))
