"""Cards: two characters, rank then suit, such as "AS", "TH" and "JD"."""

import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
VALUE = {card: min(rank, 10) for card, rank in RANK.items()}
_ORDER = {card: index for index, card in enumerate(DECK)}

# The two variation selectors, which ask for a symbol as text or as an emoji, are dropped.
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f")


def rank_of(card: Card) -> int:
    """From 1 for an ace to 13 for a king."""
    return RANK[card]


def value_of(card: Card) -> int:
    """What the card adds to a count: 1 for an ace, 10 for a court card."""
    return VALUE[card]


def count_of(cards: Iterable[Card]) -> int:
    return sum(map(VALUE.__getitem__, cards))


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """By rank, then suit."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def parse_card(text: str) -> Card:
    """Read a card as people type it: "th", " 10H ", "0h" and "10♥" are all "TH"."""
    if text in RANK:
        return text
    card = unicodedata.normalize("NFKC", text).strip().upper().translate(_SUIT_SYMBOLS)
    if card[:-1] in ("10", "0"):
        card = "T" + card[-1]
    if card not in RANK:
        shown = text if len(text) <= 20 else text[:20] + "…"
        raise ValueError(
            f"{shown!r} is not a card; write a rank (A, 2 to 9, T, J, Q, K) "
            "and then a suit (C, D, H, S), as in 5H"
        )
    return card


def check_cards(cards: Iterable[Card]) -> None:
    """Raise ValueError unless the cards could all come from one deck."""
    seen = set()
    for card in cards:
        if card not in RANK:
            raise ValueError(f"{card!r} is not a card in its written form; see parse_card")
        if card in seen:
            raise ValueError(f"{card} is there twice")
        seen.add(card)
