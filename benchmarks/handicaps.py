"""The expert with one idea taken away, to measure what each idea is worth."""

from dataclasses import replace

from muggins_engine import Card, View
from muggins_strategy.bots import BOTS
from muggins_strategy.discarding import DiscardChoice, rank_discards
from muggins_strategy.pegging import rank_plays
from muggins_strategy.positions import discard_position, play_position


def _discards_for_points(view: View) -> list[DiscardChoice]:
    position = discard_position(view)
    return rank_discards(position._replace(seating=position.seating._replace(needs=None)))


def _discard_for_points(view: View, roll: int) -> tuple[Card, ...]:
    return _discards_for_points(view)[0].cards


def _discard_ignoring_pegging(view: View, roll: int) -> tuple[Card, ...]:
    return max(_discards_for_points(view), key=lambda choice: choice.value - choice.pegging).cards


def _peg_without_searching(view: View, roll: int) -> Card:
    return rank_plays(play_position(view), searching=False)[0].card


def _peg_for_points(view: View, roll: int) -> Card:
    position = play_position(view)
    for_points = position._replace(seating=position.seating._replace(needs=None))
    return rank_plays(for_points, searching=False)[0].card


# Each also lacks what the one before it lacks.
_NO_SCORE = replace(BOTS["expert"], discard=_discard_for_points, play=_peg_for_points)
_NO_OUTLOOK = replace(_NO_SCORE, discard=_discard_ignoring_pegging)
HANDICAPPED = {
    "no-search": replace(BOTS["expert"], play=_peg_without_searching),
    "no-score": _NO_SCORE,
    "no-outlook": _NO_OUTLOOK,
    "no-learning": replace(_NO_OUTLOOK, play=BOTS["club"].play),
}
# Names that earlier commands use.
HANDICAPPED |= {
    f"expert-{number}": HANDICAPPED[name]
    for number, name in enumerate(("no-score", "no-outlook", "no-learning"), 1)
}
