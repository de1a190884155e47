"""The published shuffle, written without the engine."""

import hashlib

RANKS = "A23456789TJQK"


def deck(seed, entropy, label):
    def digest(card):
        return hashlib.sha256(":".join([seed, entropy, label, card]).encode("utf-8")).hexdigest()

    return sorted((rank + suit for suit in "SHDC" for rank in RANKS), key=digest)


def deal(seed, entropy, number, *, players, dealer, each, to_crib):
    """The hands by seat, the crib's extra cards, and what is left to cut from."""
    cards = deck(seed, entropy, f"deal-{number}")
    hands = [()] * players
    for turn in range(each * players):
        hands[(dealer + 1 + turn) % players] += (cards.pop(0),)
    return tuple(hands), cards[:to_crib], cards[to_crib:]
