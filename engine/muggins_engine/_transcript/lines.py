"""Splitting text into games, and a game into its headers and its deals' lines."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .model import MAX_CHARACTERS, MAX_DEALS, MAX_LINE, VERSION, TranscriptError

_FIRST_LINE = re.compile(r"cribbage:? ?v?(\d{1,6})(?:\.0)?", re.ASCII)
_DEAL = re.compile(r"deal(?:er| ?#?(\d{1,3}))?(?:\s*[:.,-]\s*|\s+|$)(?!\d+$)(.*)", re.ASCII)
_LABELLED = re.compile(r"([^:\uff1a]*)[:\uff1a](.*)", re.DOTALL)
# What comes with text that is copied from a page or a phone.
_UNSEEN = re.compile("[\u200b\u200e\u200f\u2060\u2066-\u2069\ufeff]")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_LONGEST_SHOWN, _LONGEST_HEADING = 40, 120


class Line(NamedTuple):
    number: int
    # As it was typed, and what follows its colon.
    label: str
    rest: str

    @property
    def key(self) -> str:
        return plain(self.label)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A ValueError within this is about this line."""
        try:
            yield
        except TranscriptError:
            raise
        except ValueError as error:
            raise TranscriptError(self.number, str(error)) from None


class DealLines(NamedTuple):
    # Its label is the deal's number, or empty.
    heading: Line
    lines: list[Line]


class GameLines(NamedTuple):
    first_line: int
    headers: list[Line]
    deals: list[DealLines]
    # At most one.
    results: list[Line]


def plain(text: str) -> str:
    """The form in which words and names are compared."""
    text = _DASHES.sub("-", _UNSEEN.sub("", unicodedata.normalize("NFKC", text)))
    return " ".join(text.casefold().replace("\u2019", "'").split())


def shown(text: str) -> str:
    """Something that was typed, for a message."""
    text = text.strip()
    return repr(text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…")


def unquoted(text: str) -> str:
    """In double quotes, it is a JSON string."""
    if not re.fullmatch(_QUOTED, text := text.strip()):
        return text
    try:
        return str(json.loads(text).encode().decode())
    except ValueError:
        raise ValueError(f"{shown(text)} has a wrong escape or a control character") from None


def quoted(text: str) -> str:
    """Only where it must be."""
    is_safe = text and text == text.strip() and text.isprintable() and not {*'",'} & {*text}
    return text if is_safe else json.dumps(text, ensure_ascii=not text.isprintable())


def listed(text: str) -> list[str]:
    return [unquoted(each) for each in re.findall(rf"\s*({_QUOTED}(?=\s*(?:,|$))|[^,]+)", text)]


def games_in(lines: Iterable[str]) -> Iterator[GameLines]:
    game, size = GameLines(0, [], [], []), 0
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise TranscriptError(number, f"a line has at most {MAX_LINE:,} characters")
        if _NOT_TEXT.search(line):
            raise TranscriptError(number, "this is not text in UTF-8; save it as that")
        words = plain(line)
        if first := _FIRST_LINE.fullmatch(words):
            if int(first[1]) != VERSION:
                raise TranscriptError(number, f"this reads version {VERSION}, not {first[1]}")
            if any(game[1:]):
                yield game
            game, size = GameLines(number, [], [], []), 0
        elif (size := size + len(line) + 1) > MAX_CHARACTERS:
            raise TranscriptError(number, f"a game has at most {MAX_CHARACTERS:,} characters")
        elif words and not words.startswith(("#", "```")):
            game = game._replace(first_line=game.first_line or number)
            _add(game, number, line, words)
    if any(game[1:]):
        yield game


def _as_heading(words: str, rest: str) -> str:
    """`rest` as "ann deals", if it says that in another way."""
    rest = re.sub(r"^(?:my (?:deal|crib)|mine)\b", "me deals", rest)
    named = f"dealer {rest}" if words.startswith("dealer") else rest
    return re.sub(r"^dealer:? (.+?)(?=,| at \d|$)", r"\1 deals", named)


def _add(game: GameLines, number: int, text: str, words: str) -> None:
    if game.results and game.deals and game.results[0].number > game.deals[0].heading.number:
        raise TranscriptError(number, f"the game is over; begin another with Cribbage {VERSION}")
    if deal := _DEAL.fullmatch(words):
        if len(words) > _LONGEST_HEADING:
            raise TranscriptError(number, "this is too long for the first line of a deal")
        last = game.deals[-1] if game.deals else None
        if last and not last.lines and words.startswith("dealer"):
            rest = f"{_as_heading(words, deal[2])} {last.heading.rest}".strip()
            game.deals[-1] = DealLines(last.heading._replace(rest=rest), [])
            return
        if len(game.deals) == MAX_DEALS:
            raise TranscriptError(number, f"a game has at most {MAX_DEALS} deals")
        game.deals.append(DealLines(Line(number, deal[1] or "", _as_heading(words, deal[2])), []))
    elif not (found := _LABELLED.fullmatch(text)):
        raise TranscriptError(number, f"{shown(text)} needs a label and a colon, as in Starter: 5H")
    elif (
        line := Line(number, _UNSEEN.sub("", found[1]).strip(), found[2].strip())
    ).key == "result":
        game.results[:] = [line]
    else:
        (game.deals[-1].lines if game.deals else game.headers).append(line)
