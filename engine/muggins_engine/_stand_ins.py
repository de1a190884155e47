"""Whole cards to stand in for those that were written without a suit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from ._cards import RANKS, SUITS, Card
from ._notation import ANY_TEN, TEN_RANKS, Written, is_whole

# For an x, other things being equal: the king is in the fewest runs, and the jack is special.
_TENS_BY_PREFERENCE = "KTQJ"

Group = Sequence[Written]


def stand_ins(cards: Group) -> list[Card]:
    """A different card for each, in order. The cards must be able to come from one deck."""
    ranks = Counter(card[0] for card in cards if card != ANY_TEN)
    taken = [card for card in cards if is_whole(card)]
    whole = []
    for card in cards:
        if card == ANY_TEN:
            card = min(_TENS_BY_PREFERENCE, key=lambda rank: (ranks[rank], _runs(rank, ranks)))
            ranks[card] += 1
        if not is_whole(card):
            free = [card + suit for suit in SUITS if card + suit not in taken]
            card = min(free, key=lambda each: sum(other[1] == each[1] for other in taken))
            taken.append(card)
        whole.append(card)
    return whole


def _runs(rank: str, others: Counter[str]) -> int:
    """How many runs of three the rank would complete."""
    threes = (RANKS[at : at + 3] for at in range(len(RANKS) - 2))
    return sum(rank in three and all(others[x] or x == rank for x in three) for three in threes)


def ways_to_match(
    pile: Group, played: Group | None, opponent_played: Group | None
) -> Iterator[tuple[list[Written], list[int]]]:
    """The pile repeats the last of what each has played, and without suits it doesn't say which.

    Each way is the cards of `played`, of `opponent_played` and of the rest of the pile, and where
    among those each card of the pile is. The ways that match most come first.
    """
    lists = (played, opponent_played)
    unlisted = [int(cards is None) for cards in lists]
    owners = product((0, 1), repeat=len(pile)) if not all(unlisted) else [(0,) * len(pile)]
    for owned in sorted(owners, key=lambda each: sum(unlisted[owner] for owner in each)):
        cards = [*(played or ()), *(opponent_played or ())]
        starts, ends = (0, len(played or ())), [len(played or ()), len(cards)]
        places: list[int] = []
        for card, owner in zip(reversed(pile), reversed(owned), strict=True):
            if unlisted[owner]:
                places.append(len(cards))
                cards.append(card)
                continue
            at = ends[owner] = ends[owner] - 1
            if at < starts[owner] or not (both := as_one(card, cards[at])):
                break
            cards[at] = both
            places.append(at)
        else:
            yield cards, places[::-1]


def as_one(one: Written, other: Written) -> Written | None:
    """The more exact of two writings, if they can be of the same card."""
    vague, exact = sorted((one, other), key=lambda card: (card != ANY_TEN, len(card)))
    fits = exact.startswith(vague) or (vague == ANY_TEN and exact[0] in TEN_RANKS)
    return exact if fits else None
