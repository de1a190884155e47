"""Writing for a person at a terminal, and plainly for a pipe."""

import io
import os
import re
import shutil
import sys
from collections.abc import Iterable
from typing import Any

import click

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_WRITTEN_CARD = re.compile(r"\b[A2-9TJQK][CDHS]\b")


class Terminal:
    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A name may be in a script that the terminal's encoding lacks.
            sys.stdout.reconfigure(errors="replace")
        self.is_live = sys.stdout.isatty()
        self.has_symbols = self.is_live and sys.stdout.encoding.lower().startswith("utf")
        self._has_colour = (
            self.is_live and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        )

    @property
    def columns(self) -> int:
        return max(shutil.get_terminal_size().columns, 30) if self.is_live else 80

    def write(self, line: str = "") -> None:
        click.echo(line)

    def paragraph(self, text: str, lead: str = "", **style: Any) -> None:
        """Untrusted text, wrapped to hang from `lead`. In a pipe it stays one line."""
        if not self.is_live:
            self.write(lead + one_line(text))
            return
        import wcwidth

        indent = wcwidth.width(lead)
        for line in wcwidth.wrap(one_line(text), max(self.columns - indent - 1, 20)):
            self.write(lead + self.styled(line, **style))
            lead = " " * indent

    def styled(self, text: str, **style: Any) -> str:
        return click.style(text, **style) if self._has_colour and style else text

    def card(self, card: str, *, dim: bool = False) -> str:
        if not _WRITTEN_CARD.fullmatch(card):
            return one_line(card)
        colour = "red" if card[1] in "DH" else None
        return self.styled(self.with_symbols(card), fg=colour, **{"dim" if dim else "bold": True})

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(map(self.card, cards))

    def with_symbols(self, text: str) -> str:
        """The text with each card in it, such as TH, as 10♥."""
        if not self.has_symbols:
            return text
        return _WRITTEN_CARD.sub(lambda it: it[0][0].replace("T", "10") + _SYMBOLS[it[0][1]], text)


def printable(text: str) -> str:
    """Text from elsewhere, with nothing left in it that a terminal would act on."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "\ufffd", text)


def one_line(text: str) -> str:
    """Text from elsewhere, which can neither act on the terminal nor pass for a line of ours."""
    return " ".join(printable(text).split())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
