"""Choosing a card in the play."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from muggins_engine import Card, score_hand, total

from . import features
from .features import Sight
from .hands import NUMBER
from .lookups import lookups_for
from .network import ADVANTAGE, MY_PEGS, THEIR_PEGS, run
from .positions import Cards, PlayPosition
from .ranks import MAX_COUNT, WORTH, declined_ranks, key_of, laid_on, lowest_after_pass

_RANK = {card: number >> 2 for card, number in NUMBER.items()}


class PlayChoice(NamedTuple):
    """`value` is the points gained in the rest of the play, adjusted for the score."""

    card: Card
    value: float
    points_now: int
    # The rest of the play, this card included.
    mine: float
    theirs: float
    # What the next seat is expected to peg with its very next card.
    risk: float


class History(NamedTuple):
    """Where the play stands, and by place what each seat has given away."""

    pile: Cards
    turn: int
    lowest: list[int]
    declined: list[int]


def rank_plays(position: PlayPosition) -> list[PlayChoice]:
    """Best first. Cards of one rank are alike."""
    seating = position.seating
    lookups = lookups_for(seating.variant)
    rows = _describe(position, with_stakes=True)
    outputs = run(lookups.pegging, np.array(list(rows.values()), np.float32)).tolist()

    rivals = seating.variant.sides - 1
    level = sum(out[MY_PEGS] - out[THEIR_PEGS] / rivals - out[ADVANTAGE] for out in outputs)
    level /= len(outputs)
    by_rank = dict(zip(rows, outputs, strict=True))
    choices = []
    for card in position.hand:
        if row := rows.get(_RANK[card]):
            out, now = by_rank[_RANK[card]], round(2 * row[features.POINTS_NOW])
            mine, theirs = max(out[MY_PEGS], now), max(out[THEIR_PEGS], 0)
            risk = 2 * row[features.ALL_RISK]
            choices.append(PlayChoice(card, level + out[ADVANTAGE], now, mine, theirs, risk))
    if seating.needs:
        choices = _with_wins_on_top(choices, seating.needs.mine)
    return sorted(choices, key=lambda choice: (-choice.value, NUMBER[choice.card]))


def play_by_habit(position: PlayPosition) -> Card:
    """Looks one exchange ahead, and not at the score."""
    rows = _describe(position, with_stakes=False)
    best = max(rows, key=lambda rank: features.one_exchange_ahead(rows[rank], rank))
    return next(card for card in position.hand if _RANK[card] == best)


def _with_wins_on_top(choices: list[PlayChoice], need: int) -> list[PlayChoice]:
    """A card that ends the game needs no estimate."""
    if all(choice.points_now < need for choice in choices):
        return choices
    top = max(choice.value + (choice.points_now < need) for choice in choices)
    return [
        choice._replace(value=top, mine=choice.points_now, theirs=0, risk=0)
        if choice.points_now >= need
        else choice
        for choice in choices
    ]


def retrace(played: tuple[Cards, ...]) -> History:
    """Work out the order of play from each place's cards: whoever could play had to.

    `turn` is the place after the one that laid the latest card.
    """
    places = len(played)
    waiting = [list(reversed(cards)) for cards in played]
    lowest, declined = [0] * places, [0] * places
    cards: Cards = ()
    pile = count = turn = passes = 0
    while any(waiting):
        if passes == places:
            cards, pile, count, passes = (), 0, 0, 0
        if waiting[turn] and count + WORTH[rank := _RANK[waiting[turn][-1]]] <= MAX_COUNT:
            declined[turn] |= declined_ranks(pile, count, rank)
            cards = (*cards, waiting[turn].pop())
            pile, count, passes = laid_on(pile, rank), count + WORTH[rank], 0
        else:
            lowest[turn] = max(lowest[turn], lowest_after_pass(count))
            passes += 1
        turn = (turn + 1) % places
    return History(cards, turn, lowest, declined)


def _describe(position: PlayPosition, *, with_stakes: bool) -> dict[int, list[float]]:
    """A row of features for each rank that fits."""
    seating, sight = position.seating, _sight(position)
    chances = lookups_for(seating.variant).chances
    shared = [0.0] * features.WIDTH
    features.describe_table(shared, sight)
    if with_stakes and chances and seating.needs and position.starter:
        kept = position.hand + position.played[seating.place]
        hand = total(score_hand(kept, position.starter))
        features.describe_stakes(shared, chances.before_show[seating.place], *seating.needs, hand)
    rows = {}
    for rank in range(13):
        if sight.hand[rank] and sight.pile_count + WORTH[rank] <= MAX_COUNT:
            rows[rank] = shared.copy()
            features.describe_choice(rows[rank], sight, rank)
    return rows


def _sight(position: PlayPosition) -> Sight:
    seating, played = position.seating, position.played
    me, following = seating.place, (seating.place + 1) % seating.players
    history = retrace(played)
    lowest = history.lowest[following]
    # It has passed since the latest card if the count was reset, or if the turn came round past it.
    skipped = (following - history.turn) % seating.players < (me - history.turn) % seating.players
    if skipped or history.pile != position.pile:
        lowest = max(lowest, lowest_after_pass(sum(WORTH[_RANK[card]] for card in history.pile)))

    laid = [card for cards in played for card in cards]
    seen = _counts([*position.hand, *position.discards, *laid, *filter(None, [position.starter])])
    pile = count = 0
    for card in position.pile:
        pile, count = laid_on(pile, _RANK[card]), count + WORTH[_RANK[card]]
    next_played = _counts(played[following])
    tendencies = lookups_for(seating.variant).tendencies[following]
    return Sight(
        me,
        _counts(position.hand),
        _counts(played[me]),
        [4 - number for number in seen],
        pile,
        count,
        4 * seating.players - len(laid) - len(position.hand),
        next_played,
        tendencies[key_of(next_played)].tolist() if len(played[following]) < 4 else [0.0] * 13,
        lowest,
        history.declined[following],
    )


def _counts(cards: Iterable[Card]) -> list[int]:
    counts = [0] * 13
    for card in cards:
        counts[_RANK[card]] += 1
    return counts
