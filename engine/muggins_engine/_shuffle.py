"""The verifiable shuffle: anyone with the seed can work out every deck again."""

from hashlib import sha256

from ._cards import DECK, Card

_ENCODED = [(card.encode(), card) for card in DECK]


def check_utf8(name: str, text: str) -> None:
    """Refuse at once what would break a later shuffle, during some other seat's move."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError(f"{name} has a lone surrogate, which UTF-8 can't encode") from None


def commitment(seed: str) -> str:
    """What is published before play to show, afterwards, that the seed was not changed."""
    return sha256(seed.encode()).hexdigest()


def shuffled_deck(seed: str, entropy: str, label: str) -> tuple[Card, ...]:
    """The 52 cards in rising order of SHA-256 of `{seed}:{entropy}:{label}:{card}`."""
    # Copying a hash that has been begun is quicker than beginning another.
    begun, by_digest = sha256(f"{seed}:{entropy}:{label}:".encode()), {}
    for encoded, card in _ENCODED:
        finished = begun.copy()
        finished.update(encoded)
        by_digest[finished.digest()] = card
    return tuple(map(by_digest.__getitem__, sorted(by_digest)))
