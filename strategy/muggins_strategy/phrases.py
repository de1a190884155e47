"""Pieces of the sentences in advice and analysis."""

from collections.abc import Sequence

from muggins_engine import Card, card_name


def points(number: float) -> str:
    written = f"{number:.1f}".removesuffix(".0")
    return f"{written} {'point' if written == '1' else 'points'}"


def spoken(cards: Sequence[Card]) -> str:
    return " and ".join(f"the {card_name(card)}" for card in cards)
