"""The cards that a player means, of those that can be chosen."""

import re
from collections.abc import Sequence

from muggins_engine import Card, check_cards, parse_card
from muggins_engine._notation import split_cards

_RANK = "10|[02-9ATJQK]"


def pick_cards(text: str, among: Sequence[Card]) -> list[Card]:
    """Some of `among`. A rank needs no suit if that leaves no choice, as "5 5" with two fives."""
    words = split_cards(text)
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
