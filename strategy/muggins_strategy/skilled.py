"""How `club` and `expert` choose. Neither has any use for chance."""

from muggins_engine import Card, View

from .discarding import rank_discards
from .hands import best_hand
from .pegging import play_by_habit, rank_plays
from .positions import discard_position, play_position


def keep_best_hand(view: View, roll: int) -> tuple[Card, ...]:
    return best_hand(discard_position(view).hand)[0]


def peg_by_habit(view: View, roll: int) -> Card:
    return play_by_habit(play_position(view))


def discard_to_win(view: View, roll: int) -> tuple[Card, ...]:
    return rank_discards(discard_position(view))[0].cards


def peg_to_win(view: View, roll: int) -> Card:
    return rank_plays(play_position(view))[0].card
