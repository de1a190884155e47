"""Cards as people type them."""

import re
import unicodedata
from collections.abc import Sequence

from muggins_engine import Card, check_cards, parse_card

_RANK = "10|[02-9ATJQK]"
_SUIT = "[CDHS♣♦♥♠♧♢♡♤❤][\ufe0e\ufe0f]?"
_CARD = re.compile(f"(?:{_RANK})(?:{_SUIT})?", re.IGNORECASE)
_SPACE_BEFORE_SUIT = re.compile(rf"\b({_RANK})\s+(?={_SUIT}(?!\w))", re.IGNORECASE)
_SEPARATORS = re.compile(r"""[\s,;+|/\[\]"']+""")


def read_cards(text: str) -> list[Card]:
    """Whole cards, apart or run together. Raises ValueError, with what to type instead."""
    cards = [parse_card(word) for word in _words(text)]
    check_cards(cards)
    return cards


def pick_cards(text: str, among: Sequence[Card]) -> list[Card]:
    """Some of `among`. A rank needs no suit if that leaves no choice, as "5 5" with two fives."""
    words = _words(text)
    ranks = [parse_card(word + "C")[0] for word in words if re.fullmatch(_RANK, word.upper())]
    cards = [parse_card(word) for word in words if not re.fullmatch(_RANK, word.upper())]
    check_cards(cards)
    for card in cards:
        if card not in among:
            raise ValueError(f"{card} is not one of {' '.join(among)}")
    for rank in dict.fromkeys(ranks):
        fitting = [card for card in among if card[0] == rank and card not in cards]
        name = rank.replace("T", "10")
        if len(fitting) < ranks.count(rank):
            other = "other " if any(card[0] == rank for card in among) else ""
            raise ValueError(f"There is no {other}{name} in {' '.join(among)}")
        if len(fitting) > ranks.count(rank):
            raise ValueError(f"Which {name}: {' or '.join(fitting)}? Add the suit")
        cards += fitting
    return cards


def _words(text: str) -> list[str]:
    """One for each card. What isn't cards is left whole, for an error to quote."""
    text = _SPACE_BEFORE_SUIT.sub(r"\1", unicodedata.normalize("NFKC", text))
    words: list[str] = []
    for word in filter(None, _SEPARATORS.split(text)):
        parts = _CARD.findall(word)
        words += parts if "".join(parts) == word else [word]
    return words
