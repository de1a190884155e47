"""The expert's choice of a card in the play."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from muggins_engine import Card

from .endings import Ending, Estimate, search
from .features import ALL_RISK, CARD_WIDTH, POINTS_NOW, Outlook, describe_card
from .forecasts import PEGGING, upright
from .hands import NUMBER
from .lookups import Lookups, lookups_for
from .network import CORRECTION, MY_PEGS, THEIR_PEGS, VALUE, Array, run, side_by_side
from .positions import PlayPosition
from .ranks import FOR_POINTS, MAX_COUNT, WORTH
from .sight import RANK, SIGHT, Sight, sight_of
from .stakes import POINT_VALUE
from .survey import Survey, finish_estimates, survey

# Two cards against two are searched once a side is this near the end, counting the seat's hand.
_ENDING = 30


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
    seating, sight = position.seating, sight_of(position)
    lookups = lookups_for(seating.variant)
    surveyed = survey(lookups, np.array([sight], SIGHT))
    rows = describe(sight, surveyed)
    if searching and _can_search(position, sight, len(rows)):
        estimates = search(position, sight, surveyed, lookups)
    else:
        estimates = dict(zip(rows, _estimate(sight, surveyed, rows, lookups), strict=True))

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


def describe(sight: Sight, surveyed: Survey) -> dict[int, list[float]]:
    """The numbers of each rank that fits."""
    by_rank, stakes = surveyed.reading.by_rank[0].tolist(), surveyed.stakes
    worths = stakes.gains[0, 0].tolist(), stakes.losses[0, 0].tolist()
    outlook = Outlook(
        sight.hand, sight.pile, sight.pile_count, by_rank[:13], by_rank[26:], *worths, *sight.needs
    )
    return describe_cards(outlook)


def describe_cards(outlook: Outlook) -> dict[int, list[float]]:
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


def network_rows(surveyed: Survey, rows: dict[int, list[float]]) -> Array:
    return side_by_side(np.array([*rows.values()]), surveyed.inputs.repeat(len(rows), axis=0))


def _estimate(
    sight: Sight, surveyed: Survey, rows: dict[int, list[float]], lookups: Lookups
) -> list[Estimate]:
    inputs = network_rows(surveyed, rows)
    outputs = finish_estimates(inputs, run(lookups.pegging, inputs)).tolist()
    now, scale = surveyed.stakes.now.item(), surveyed.stakes.scale.item()
    now += scale * max(outputs, key=lambda out: out[VALUE])[CORRECTION]

    wins: Sequence[float | None] = [None] * len(outputs)
    if sight.needs[0] != FOR_POINTS:
        chances = [
            now + scale * x[VALUE] - POINT_VALUE * (x[MY_PEGS] - x[THEIR_PEGS]) for x in outputs
        ]
        wins = upright(chances, lookups.leans[PEGGING, sight.place], sight.needs)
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
