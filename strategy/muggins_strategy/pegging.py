"""The expert's choice of a card in the play."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from muggins_engine import Card

from .endings import Ending, Estimate, search
from .features import ALL_RISK, CARD_WIDTH, POINTS_NOW, Outlook, describe_card
from .forecasts import PEGGING, upright
from .hands import NUMBER
from .lookups import lookups_for
from .network import CORRECTION, MY_PEGS, THEIR_PEGS, VALUE, Array, run
from .positions import PlayPosition
from .ranks import FOR_POINTS, MAX_COUNT, WORTH
from .sight import RANK, SIGHT, Sight, sight_of
from .stakes import POINT_VALUE
from .survey import PEGGING_WIDTH, Survey, finish_estimates, survey

# Two cards against two are searched once a side is this near the end, counting the seat's hand.
_ENDING = 30
# By each rank that fits, its numbers for the network.
Rows = dict[int, list[float]]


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
    win_chance: float | None
    ending: Ending | None

    @property
    def cards(self) -> tuple[Card]:
        return (self.card,)


def rank_plays(position: PlayPosition, *, searching: bool = True) -> list[PlayChoice]:
    """Best first. Cards of one rank are alike."""
    return rank_plays_in([position], searching=searching)[0]


def rank_plays_in(
    positions: Sequence[PlayPosition], *, searching: bool = True
) -> list[list[PlayChoice]]:
    """The same for many at less cost. They are of one variant, and all have a score or none has."""
    lookups, sights = lookups_for(positions[0].seating.variant), [*map(sight_of, positions)]
    surveyed = survey(lookups, np.array(sights, SIGHT))
    rows = describe(sights, surveyed)
    holdings = {hidden: iter(each) for hidden, each in surveyed.reading.holdings.items()}
    nows, scales = surveyed.stakes.now[:, 0].tolist(), surveyed.stakes.scale[:, 0].tolist()
    inputs = network_rows(surveyed, rows)
    outputs = finish_estimates(inputs, run(lookups.pegging, inputs)).tolist()

    ranked = []
    for position, sight, cards, out, now, scale in zip(
        positions, sights, rows, outputs, nows, scales, strict=True
    ):
        by_ranks = next(holdings[sight.next_left])
        if searching and _can_search(position, sight, len(cards)):
            estimates = search(position, sight, by_ranks, scale, lookups)
        else:
            found = _estimates(sight, out[: len(cards)], now, scale, lookups.leans)
            estimates = dict(zip(cards, found, strict=True))
        ranked.append(_in_order(position, cards, estimates))
    return ranked


def _in_order(
    position: PlayPosition, rows: Rows, estimates: dict[int, Estimate]
) -> list[PlayChoice]:
    seating = position.seating
    rivals = seating.variant.sides - 1
    level = sum(each.mine - each.theirs / rivals - each.value for each in estimates.values())
    level /= len(estimates)
    choices = []
    for card in position.hand:
        if row := rows.get(RANK[card]):
            value, mine, theirs, win_chance, ending = estimates[RANK[card]]
            now, risk = round(2 * row[POINTS_NOW]), 2 * row[ALL_RISK]
            pegs = max(mine, now), max(theirs, 0)
            choices.append(PlayChoice(card, level + value, now, *pegs, risk, win_chance, ending))
    if seating.needs:
        choices = _with_wins_on_top(choices, seating.needs.mine)
    return sorted(choices, key=lambda choice: (-choice.value, NUMBER[choice.card]))


def describe(sights: Sequence[Sight], surveyed: Survey) -> list[Rows]:
    by_rank, stakes = surveyed.reading.by_rank, surveyed.stakes
    figures = by_rank[:, :13], by_rank[:, 26:], stakes.gains[:, 0], stakes.losses[:, 0]
    return [
        describe_cards(Outlook(sight.hand, sight.pile, sight.pile_count, *own, *sight.needs))
        for sight, *own in zip(sights, *(each.tolist() for each in figures), strict=True)
    ]


def describe_cards(outlook: Outlook) -> Rows:
    rows = {}
    for rank in range(13):
        if outlook.hand[rank] and outlook.pile_count + WORTH[rank] <= MAX_COUNT:
            rows[rank] = [0.0] * CARD_WIDTH
            describe_card(rows[rank], outlook, rank)
    return rows


def _can_search(position: PlayPosition, sight: Sight, choices: int) -> bool:
    if position.seating.players > 2 or not choices == len(position.hand) == 2:
        return False
    is_near_the_end = min(sight.needs[0] - sight.hand_points, sight.needs[1]) <= _ENDING
    return sight.next_left <= 1 + is_near_the_end


def network_rows(surveyed: Survey, rows: Sequence[Rows]) -> Array:
    """By decision, and by each rank that fits. Zeros stand for the rest of four."""
    inputs = np.zeros((len(rows), 4, PEGGING_WIDTH), np.float32)
    inputs[:, :, CARD_WIDTH:] = surveyed.inputs[:, None]
    for index, cards in enumerate(rows):
        inputs[index, : len(cards), :CARD_WIDTH] = [*cards.values()]
    return inputs


def _estimates(
    sight: Sight, outputs: list[list[float]], now: float, scale: float, leans: Array
) -> list[Estimate]:
    now += scale * max(outputs, key=lambda out: out[VALUE])[CORRECTION]

    wins: Sequence[float | None] = [None] * len(outputs)
    if sight.needs[0] != FOR_POINTS:
        chances = [
            now + scale * x[VALUE] - POINT_VALUE * (x[MY_PEGS] - x[THEIR_PEGS]) for x in outputs
        ]
        wins = upright(chances, leans[PEGGING, sight.place], sight.needs)
    return [
        Estimate(out[VALUE], out[MY_PEGS], out[THEIR_PEGS], win)
        for out, win in zip(outputs, wins, strict=True)
    ]


def _with_wins_on_top(choices: list[PlayChoice], need: int) -> list[PlayChoice]:
    """A card that ends the game needs no estimate."""
    if all(choice.points_now < need for choice in choices):
        return choices
    top = max(choice.value + (choice.points_now < need) for choice in choices)
    return [
        choice._replace(
            value=top,
            mine=choice.points_now,
            theirs=0,
            risk=0,
            win_chance=None if choice.win_chance is None else 1.0,
        )
        if choice.points_now >= need
        else choice
        for choice in choices
    ]
