"""The one reader of cards as people write them: "5-5-J-Q", "A23456", "5H 5D JS QC (5S)".

The service and the command share it. It is not part of the engine's public names.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from ._cards import RANK, RANKS, SUITS, check_cards, parse_card

# A whole card, a rank alone, or ANY_TEN.
Written: TypeAlias = str

ANY_TEN = "X"
TEN_RANKS = "TJQK"

_RANK = "10|[02-9ATJQK]"
_SUIT = "[CDHS♣♦♥♠♧♢♡♤❤][\ufe0e\ufe0f]?"
_CARD = re.compile(f"(?:{_RANK})(?:{_SUIT})?|[X×]", re.IGNORECASE)
_SPACE_BEFORE_SUIT = re.compile(rf"\b({_RANK})\s+(?={_SUIT}(?!\w))", re.IGNORECASE)
# With the dashes, curly quotes and invisible marks that come with text copied from a page.
_SEPARATORS = re.compile(r"""[-\s,.;+|/\[\]"'·、\u2010-\u2015\u2212\u2018-\u201d\u200b\ufeff]+""")
_BRACKETED = re.compile(r"\(([^()]*)\)")
# A bare 0 is left out, or a count such as "20" would pass for two cards.
_BARE = {rank: rank for rank in RANKS} | {"10": "T", "X": ANY_TEN, "×": ANY_TEN}


class Hand(NamedTuple):
    cards: tuple[Written, ...]
    starter: Written | None = None


def read_hand(text: str) -> Hand:
    """Cards, and the starter if one is in brackets. Raises ValueError, with what to write."""
    outside, *rest = _BRACKETED.split(unicodedata.normalize("NFKC", text))
    if len(rest) > 2:
        raise ValueError("only the starter goes in brackets, as in 5-5-J-Q (5)")
    inside, after = rest or ("", "")
    cards, bracketed = (
        tuple(map(read_card, split_cards(part))) for part in (f"{outside},{after}", inside)
    )
    check_written((*cards, *bracketed))
    if not cards:
        return Hand(bracketed)
    if rest and len(bracketed) != 1:
        raise ValueError("only the starter goes in brackets, as in 5-5-J-Q (5)")
    return Hand(cards, *bracketed)


def read_cards(text: str) -> tuple[Written, ...]:
    """Cards among which a starter has no place."""
    cards, starter = read_hand(text)
    if starter:
        raise ValueError(f"({starter}) in brackets is a starter, which has no place in these cards")
    return cards


def read_card(text: str) -> Written:
    word = unicodedata.normalize("NFKC", text).strip().upper()
    try:
        return _BARE.get(word) or parse_card(text)
    except ValueError as error:
        raise ValueError(f"{error}; here a rank alone will do, or x for any ten-card") from None


def split_cards(text: str) -> list[str]:
    """A word for each card. What isn't cards is left whole, for an error to quote."""
    text = _SPACE_BEFORE_SUIT.sub(r"\1", unicodedata.normalize("NFKC", text))
    words: list[str] = []
    for word in filter(None, _SEPARATORS.split(text)):
        parts = _CARD.findall(word)
        words += parts if "".join(parts) == word else [word]
    return words


def is_whole(card: Written) -> bool:
    return card in RANK


def worth_of(card: Written) -> int:
    """What the card adds to a count."""
    return 10 if card == ANY_TEN else min(RANKS.index(card[0]) + 1, 10)


def check_written(cards: Iterable[Written]) -> None:
    """Raise ValueError unless the cards could all come from one deck."""
    cards = list(cards)
    check_cards(filter(is_whole, cards))
    ranks = Counter(card[0] for card in cards)
    for rank in RANKS:
        if ranks[rank] > len(SUITS):
            name = rank.replace("T", "10")
            raise ValueError(
                f"there are {ranks[rank]} cards of rank {name} in all, and a deck has four"
            )
    if (tens := sum(ranks[rank] for rank in TEN_RANKS + ANY_TEN)) > len(TEN_RANKS) * len(SUITS):
        raise ValueError(f"there are {tens} ten-cards, and a deck has sixteen")
