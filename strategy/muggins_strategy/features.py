"""A pegging choice as numbers for the network. The rebuild compiles these too; see ranks.py."""

from typing import Any, NamedTuple, TypeAlias

from .ranks import MAX_COUNT, WORTH, ByRank, laid_on, pegging_points, points_for

Row: TypeAlias = Any

# Where each group of numbers starts. First those that all of a decision's choices share:
_MY_PLAYED, _NEXT_PLAYED, _LIKELY, _DECLINED = 0, 13, 26, 39
_NEXT_LEFT, _MY_LEFT, _PLACE, _OTHERS_LEFT, _NEXT_IS_STUCK = 52, 57, 60, 64, 65
_GAIN, _LOSS, _MY_NEED, _THEIR_NEED = 66, 71, 76, 82
# Then those of one choice:
_RANK, _REST, _COUNT, _RISK, _ANSWER = 88, 101, 114, 145, 158
POINTS_NOW, ALL_RISK, ALL_ANSWER, _FOLLOW_UP, _FITTING = 171, 172, 173, 174, 175
WIDTH = 176

_STEPS = (1, 2, 3, 4, 6)
_CLOSE = 6
# Lookups by points needed start this far below zero, so that overshooting needs no care.
MARGIN = 100
# A point is worth this much chance of winning on top of its real effect, so that a game which is
# as good as decided is still played for points.
POINT_VALUE = 0.002


class Sight(NamedTuple):
    """What a seat knows in the play. "Next" is the seat on its left, and `place` 0 the leader."""

    place: int
    hand: ByRank
    played: ByRank
    unseen: ByRank
    pile: int
    pile_count: int
    others_left: int
    next_played: ByRank
    # How many of each rank a seat that has played those cards tends to hold still.
    next_tendency: ByRank
    next_lowest: int
    next_declined: int


def describe_table(row: Row, sight: Sight) -> None:
    my_left, next_left, next_is_stuck = 0, 4, 1.0
    for rank in range(13):
        played = sight.next_played[rank]
        my_left, next_left = my_left + sight.hand[rank], next_left - played
        row[_MY_PLAYED + rank] = sight.played[rank]
        row[_NEXT_PLAYED + rank] = played
        row[_DECLINED + rank] = sight.next_declined >> rank & 1
        if rank >= sight.next_lowest and sight.unseen[rank] > 0:
            likely = sight.next_tendency[rank] * sight.unseen[rank] / (4 - played)
            row[_LIKELY + rank] = min(likely, 1.0) * 3
            if likely > 0 and sight.pile_count + WORTH[rank] <= MAX_COUNT:
                next_is_stuck = 0.0
    row[_NEXT_LEFT + next_left] = 1
    row[_MY_LEFT + max(my_left - 2, 0)] = 1
    row[_PLACE + sight.place] = 1
    row[_OTHERS_LEFT] = sight.others_left / 4
    row[_NEXT_IS_STUCK] = next_is_stuck


def describe_stakes(row: Row, chances: Any, need: int, their_need: int, hand: int) -> float:
    """How much pegging matters to each side, and what one point is worth as a chance of winning.

    `chances` is by the points that each side needs once this seat's `hand` has been counted.
    A row without this is one for a seat that plays for points.
    """
    mine, theirs = MARGIN + need - hand, MARGIN + their_need
    now = chances[mine, theirs]
    ahead = 1.0 if need <= 4 else chances[mine - 4, theirs]
    behind = 0.0 if their_need <= 4 else chances[mine, theirs - 4]
    scale: float = POINT_VALUE + (ahead - behind) / 8
    for index, step in enumerate(_STEPS):
        gain = (1.0 if need <= step else chances[mine - step, theirs]) - now
        loss = now - (0.0 if their_need <= step else chances[mine, theirs - step])
        row[_GAIN + index] = (gain / step + POINT_VALUE) / scale - 1
        row[_LOSS + index] = (loss / step + POINT_VALUE) / scale - 1
    if need <= _CLOSE:
        row[_MY_NEED + need - 1] = 1
    if their_need <= _CLOSE:
        row[_THEIR_NEED + their_need - 1] = 1
    return scale


def describe_choice(row: Row, sight: Sight, rank: int) -> None:
    """The card, what the next seat could peg on it, and the best answer to each such reply."""
    pile, count = laid_on(sight.pile, rank), sight.pile_count + WORTH[rank]
    row[_RANK + rank] = 1
    row[_COUNT + count - 1] = 1
    row[POINTS_NOW] = points_for(pegging_points(sight.pile, sight.pile_count), rank) / 2

    # The ranks still in hand afterwards, kept as a pile is.
    rest, least = 0, MAX_COUNT
    for other in range(13):
        left = sight.hand[other] - (1 if other == rank else 0)
        if left:
            row[_REST + other] = left
            rest, least = laid_on(rest, other), min(least, WORTH[other])
            if count + WORTH[other] <= MAX_COUNT:
                row[_FITTING] += left / 2

    replies = pegging_points(pile, count)
    row[_FOLLOW_UP] = best_points(replies, count, rest) / 2
    for reply in range(13):
        likely, after = row[_LIKELY + reply] / 3, count + WORTH[reply]
        if likely > 0 and after <= MAX_COUNT:
            risk = likely * points_for(replies, reply)
            answer = 0.0
            if after + least <= MAX_COUNT:
                answers = pegging_points(laid_on(pile, reply), after)
                answer = likely * best_points(answers, after, rest)
            row[_RISK + reply], row[_ANSWER + reply] = risk, answer
            row[ALL_RISK] += risk / 2
            if risk > 0:
                row[ALL_ANSWER] += answer / 2


def best_points(points: int, count: int, ranks: int) -> int:
    best = 0
    while ranks:
        rank, ranks = ranks % 16 - 1, ranks // 16
        if points >> 4 * rank & 15 > best and count + WORTH[rank] <= MAX_COUNT:
            best = points_for(points, rank)
    return best


def one_exchange_ahead(row: Row, rank: int) -> float:
    """A sound habit: points now, less the likely reply, plus the answer to it; else play high."""
    exchange: float = 2 * row[POINTS_NOW] - 1.6 * (row[ALL_RISK] - row[ALL_ANSWER])
    return exchange + rank / 50
