"""Getting a game's events for `muggins verify`, from a service or from a file."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from io import StringIO
from typing import Any

import click
import msgspec

from muggins_client import Update
from muggins_engine import Transcript

from ..connecting import connect
from ..text_files import LONGEST_LINE, is_json, lines_of, peeked, unreadable
from ..transcripts import transcripts_in
from .saved import saved_game

_GAME_URL = re.compile(r"(https?://.+?)/v1/games/([\w-]+)(?:[/?#].*)?", re.IGNORECASE)
# In a match's file `game` is a number, and in the service's answer an object.
_GAME_OF_A_MATCH = re.compile(r'(?!.*"game": ?\{).*"game": ?\d')
_WHAT_TO_SAVE = (
    "save the answer of GET /v1/games/ID/events, or give a match's --out file unchanged, "
    "or a transcript"
)

NumberedLines = Iterable[tuple[int, str]]


@dataclass
class Transcripts:
    games: Iterator[Transcript]


@contextmanager
def opened(
    source: str, url: str | None, token: str | None
) -> Iterator[Update | Transcripts | NumberedLines]:
    """One game, some transcripts, or the lines of a match's file."""
    if game := _from_service(source, url, token):
        yield game
        return
    if token:
        raise click.UsageError(
            "--token is for a service; a file has your hands if it was fetched with your token"
        )
    with closing(lines_of(source)) as unread:
        first, lines = peeked(unread)
        if _GAME_OF_A_MATCH.match(first):
            yield enumerate(lines, 1)
            return
        if first and not is_json(first):
            yield Transcripts(transcripts_in(source, lines))
            return
        try:
            game = _parse(lines)
        except ValueError as error:
            raise unreadable(source, error) from None
    yield game


def _from_service(source: str, url: str | None, token: str | None) -> Update | None:
    if re.match("https?://", source, re.IGNORECASE):
        if not (found := _GAME_URL.fullmatch(source.strip())):
            raise click.UsageError("a game's URL looks like http://127.0.0.1:8000/v1/games/ID")
        return _fetch(found[1], found[2], token)
    # Path.exists raises on a name that is too long to be a file's.
    if re.fullmatch(r"\w[\w-]*", source) and not os.path.exists(source):  # noqa: PTH110
        if url is None:
            raise click.UsageError(f"there is no file {source}; if that is a game's id, add --url")
        return _fetch(url, source, token)
    return None


def _fetch(url: str, game_id: str, token: str | None) -> Update:
    with connect(url) as client:
        return client.game(game_id, token).updates(after=0)


def _parse(lines: Iterable[str]) -> Update:
    content = StringIO()
    for line in lines:
        content.write(line)
        if content.tell() >= LONGEST_LINE:
            raise ValueError("it is too large to be a game")
    if not (text := content.getvalue()):
        raise ValueError(f"it is empty; {_WHAT_TO_SAVE}")
    try:
        document: Any = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"{error}; {_WHAT_TO_SAVE}") from None
    if isinstance(document, dict) and {"code", "detail"} <= document.keys():
        raise ValueError(f"it holds the service's refusal: {document['detail']}")
    try:
        return saved_game(document)
    except msgspec.ValidationError as error:
        raise ValueError(f"it is not a game with its events ({error}); {_WHAT_TO_SAVE}") from None
