"""The games in a file of transcripts."""

from collections.abc import Iterable, Iterator

import click

from muggins_engine import Transcript, TranscriptError, read_transcripts

from .statuses import UNREADABLE
from .terminal import one_line, shown_name
from .text_files import name_of, unreadable


class BadLine(click.ClickException):
    exit_code = UNREADABLE

    def __init__(self, source: str, line: int, cause: str) -> None:
        super().__init__(one_line(f"{name_of(source)}:{line}: {cause}"))


def transcripts_in(source: str, lines: Iterable[str]) -> Iterator[Transcript]:
    """At least one, each as it is read."""
    transcript = None
    try:
        for transcript in read_transcripts(lines):
            yield transcript
    except TranscriptError as error:
        raise BadLine(source, error.line, error.cause) from None
    if transcript is None:
        raise unreadable(source, "there is no game in it; begin one with Deal 1: Ann deals")


def title_of(transcript: Transcript, number: int) -> str:
    """`number` is its place in the file."""
    game = shown_name(transcript.headers.get("game") or str(number))
    return f"Game {game}: {', '.join(map(shown_name, transcript.names))}"
