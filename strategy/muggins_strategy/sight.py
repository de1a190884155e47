"""What a seat knows in the play, on bare ranks. "Next" is the seat on its left."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from muggins_engine import Card, score_hand

from .hands import NUMBER
from .positions import Cards, PlayPosition
from .ranks import (
    FOR_POINTS,
    MAX_COUNT,
    WORTH,
    declined_ranks,
    key_of,
    laid_on,
    lowest_after_pass,
    pegging_points,
    points_for,
)

RANK = {card: number >> 2 for card, number in NUMBER.items()}

# A card as it was laid: its rank and that of the card under it, both from 1 with 0 for none, the
# count before it, and what it pegged.
Move = tuple[int, int, int, int]
_NO_MOVE = (0, 0, 0, 0)


class Sight(NamedTuple):
    """Lists are counts by rank."""

    place: int
    hand: list[int]
    played: list[int]
    unseen: list[int]
    pile: int
    pile_count: int
    others_left: int
    next_place: int
    next_left: int
    next_played: list[int]
    next_key: int
    # Its first three.
    next_moves: list[Move]
    next_lowest: int
    next_declined: int
    # FOR_POINTS unless the game is two-handed and the score is known. Only then do the rest count.
    needs: tuple[int, int]
    starter: int
    hand_points: int
    thrown_key: int


# The same as a record, so that many can stand in one array.
_SHAPES = dict.fromkeys(("hand", "played", "unseen", "next_played"), (13,))
SIGHT = np.dtype(
    [
        (name, "i8", {**_SHAPES, "next_moves": (3, 4), "needs": (2,)}.get(name, ()))
        for name in Sight._fields
    ]
)


class History(NamedTuple):
    """Where the play stands, and by place what each seat has given away."""

    pile: Cards
    turn: int
    lowest: list[int]
    declined: list[int]
    moves: list[list[Move]]


def retrace(played: tuple[Cards, ...]) -> History:
    """Work out the order of play from each place's cards: whoever could play had to.

    `turn` is the place after the one that laid the latest card.
    """
    places = len(played)
    waiting = [list(reversed(cards)) for cards in played]
    lowest, declined = [0] * places, [0] * places
    moves: list[list[Move]] = [[] for _ in played]
    cards: Cards = ()
    pile = count = turn = passes = 0
    while any(waiting):
        if passes == places:
            cards, pile, count, passes = (), 0, 0, 0
        if waiting[turn] and count + WORTH[rank := RANK[waiting[turn][-1]]] <= MAX_COUNT:
            declined[turn] |= declined_ranks(pile, count, rank)
            points = points_for(pegging_points(pile, count), rank)
            moves[turn].append((rank + 1, pile % 16, count, points))
            cards = (*cards, waiting[turn].pop())
            pile, count, passes = laid_on(pile, rank), count + WORTH[rank], 0
        else:
            lowest[turn] = max(lowest[turn], lowest_after_pass(count))
            passes += 1
        turn = (turn + 1) % places
    return History(cards, turn, lowest, declined, moves)


def sight_of(position: PlayPosition) -> Sight:
    seating, played = position.seating, position.played
    me, following = seating.place, (seating.place + 1) % seating.players
    history = retrace(played)
    lowest = history.lowest[following]
    # It has passed since the latest card if the count was reset, or if the turn came round past it.
    skipped = (following - history.turn) % seating.players < (me - history.turn) % seating.players
    if skipped or history.pile != position.pile:
        lowest = max(lowest, lowest_after_pass(sum(WORTH[RANK[card]] for card in history.pile)))

    pile = count = 0
    for card in position.pile:
        pile, count = laid_on(pile, RANK[card]), count + WORTH[RANK[card]]
    next_played = by_rank(played[following])
    return Sight(
        me,
        by_rank(position.hand),
        by_rank(played[me]),
        [4 - number for number in by_rank(position.seen)],
        pile,
        count,
        4 * seating.players - sum(map(len, played)) - len(position.hand),
        following,
        4 - len(played[following]),
        next_played,
        key_of(next_played),
        [*history.moves[following], *[_NO_MOVE] * 3][:3],
        lowest,
        history.declined[following],
        *_what_will_count(position),
    )


def _what_will_count(position: PlayPosition) -> tuple[tuple[int, int], int, int, int]:
    seating, starter = position.seating, position.starter
    if not (seating.players == 2 and seating.needs and starter):
        return (FOR_POINTS, FOR_POINTS), 0, 0, 0
    kept = position.hand + position.played[seating.place]
    points = sum(
        each.points
        for each in (score_hand(kept, starter) if len(kept) == 4 else ())
        if seating.suited or each.kind not in ("flush", "nobs")
    )
    is_whole = len(position.discards) == seating.variant.shape.discards
    return seating.needs, RANK[starter], points, key_of(by_rank(position.discards)) * is_whole


def by_rank(cards: Iterable[Card]) -> list[int]:
    counts = [0] * 13
    for card in cards:
        counts[RANK[card]] += 1
    return counts
