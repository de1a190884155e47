"""A simple bot. Try it: muggins match examples/bot.py:choose novice"""

from itertools import combinations

from muggins_client import Move, PlayerView
from muggins_engine import count_of, rank_of, score_play, total, value_of


def choose(view: PlayerView) -> Move:
    you = view.you
    if "discard" in you.actions:
        throws = combinations(you.hand, you.discard_count)
        return Move.discard(max(throws, key=lambda thrown: rate_discard(view, thrown)))
    return Move.play(max(you.playable, key=lambda card: rate_card(view, card)))


def rate_discard(view: PlayerView, thrown: tuple[str, ...]) -> int:
    kept = tuple(card for card in view.you.hand if card not in thrown)
    crib_sign = 1 if view.dealer == view.you.seat else -1
    return promise(kept) + crib_sign * promise(thrown)


def promise(cards: tuple[str, ...]) -> int:
    """Two for each fifteen and pair, and one for neighbours, which may become a run."""
    groups = (group for size in (2, 3, 4) for group in combinations(cards, size))
    fifteens = sum(count_of(group) == 15 for group in groups)
    gaps = [abs(rank_of(one) - rank_of(other)) for one, other in combinations(cards, 2)]
    return 2 * fifteens + 2 * gaps.count(0) + gaps.count(1)


def rate_card(view: PlayerView, card: str) -> tuple[int, bool, int]:
    """Points first; then leave no 5 or 21 for a ten to score on; then shed the highest."""
    points = total(score_play([*view.pile, card]))
    return points, view.count + value_of(card) not in (5, 21), value_of(card)
