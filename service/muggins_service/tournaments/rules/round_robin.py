"""An evening's pairings: equal games for all, against different opponents while there are any."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from .pairings import Pairing

Pair = tuple[int, int]


def round_robin(field: Sequence[int], games: int) -> list[Pairing]:
    """An odd field needs an even number of games."""
    size, rounds = len(field), []
    for played in range(0, games, size - 1):
        rounds += _rounds(size, min(games - played, size - 1))
    numbered = [(number, pair) for number, pairs in enumerate(rounds, 1) for pair in pairs]
    dealers = _first_dealers([pair for _, pair in numbered])
    return [
        Pairing(number, (field[one], field[other]), int(dealer == other))
        for (number, (one, other)), dealer in zip(numbered, dealers, strict=True)
    ]


def _rounds(size: int, games: int) -> list[list[Pair]]:
    """By the circle method: in each round, those at equal distances from one player meet."""
    circle = size - 1 + size % 2

    def about(centre: int, distances: int) -> list[Pair]:
        pairs = (((centre - d) % circle, (centre + d) % circle) for d in range(1, distances + 1))
        return [(min(pair), max(pair)) for pair in pairs]

    if size % 2 == 0:
        return [[(centre, circle), *about(centre, circle // 2)] for centre in range(games)]
    # The centre sits out. Centres are taken evenly about player 0, whose round is not played, so
    # those who sat out have not met, and can make up their game in one more.
    last = about(0, games // 2)
    return [*(about(centre, circle // 2) for pair in last for centre in pair), last]


def _first_dealers(pairs: Sequence[Pair]) -> list[int]:
    """Two who meet again take turns. Those who meet an odd number of times leave one deal over."""
    left_over = {pair for pair, meetings in Counter(pairs).items() if meetings % 2}
    first = {(min(step), max(step)): step[0] for step in _trails(sorted(left_over))}
    turns: dict[Pair, Iterator[int]] = defaultdict(count)
    return [pair[(pair.index(first.get(pair, pair[0])) + next(turns[pair])) % 2] for pair in pairs]


def _trails(pairs: Sequence[Pair]) -> Iterator[Pair]:
    """Each pair once, as a step from its dealer to the other.

    A trail leaves a player as often as it comes to them, but at its two ends. Those begin at
    players with an odd number of pairs, so nobody is the end of two.
    """
    others: dict[int, dict[int, None]] = defaultdict(dict)
    for one, other in pairs:
        others[one][other] = others[other][one] = None
    for parity in (1, 0):
        for start in others:
            at = start
            if len(others[start]) % 2 == parity:
                while others[at]:
                    following, _ = others[at].popitem()
                    del others[following][at]
                    yield at, following
                    at = following
