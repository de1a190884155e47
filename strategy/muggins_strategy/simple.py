"""How `random` and `novice` choose. `roll` is a large random number."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeVar

from muggins_engine import Card, View, count_of, score_play, total

T = TypeVar("T")


def discard_at_random(view: View, roll: int) -> tuple[Card, ...]:
    assert view.you is not None
    choices = list(combinations(view.you.hand, view.you.discard_count))
    return choices[roll % len(choices)]


def play_at_random(view: View, roll: int) -> Card:
    assert view.you is not None
    return view.you.playable[roll % len(view.you.playable)]


def keep_visible_points(view: View, roll: int) -> tuple[Card, ...]:
    assert view.you is not None
    hand = view.you.hand
    return _one_of_the_best(
        list(combinations(hand, view.you.discard_count)),
        lambda thrown: _fifteens_and_pairs([card for card in hand if card not in thrown]),
        roll,
    )


def peg_greedily(view: View, roll: int) -> Card:
    assert view.you is not None
    return _one_of_the_best(
        view.you.playable, lambda card: total(score_play((*view.pile, card))), roll
    )


def _fifteens_and_pairs(kept: Sequence[Card]) -> int:
    groups = [group for size in (2, 3, 4) for group in combinations(kept, size)]
    fifteens = sum(count_of(group) == 15 for group in groups)
    pairs = sum(first[0] == second[0] for first, second in combinations(kept, 2))
    return 2 * (fifteens + pairs)


def _one_of_the_best(choices: Sequence[T], worth: Callable[[T], int], roll: int) -> T:
    worths = [worth(choice) for choice in choices]
    most = max(worths)
    best = [choice for choice, each in zip(choices, worths, strict=True) if each == most]
    return best[roll % len(best)]
