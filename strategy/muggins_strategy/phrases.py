"""Pieces of the sentences in advice and analysis."""

from collections.abc import Sequence

from muggins_engine import Card, card_name


def points(number: float) -> str:
    written = f"{number:.1f}".removesuffix(".0")
    return f"{written} {'point' if written == '1' else 'points'}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def spoken(cards: Sequence[Card]) -> str:
    return listed([f"the {card_name(card)}" for card in cards])
