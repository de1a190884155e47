"""How `club` and `expert` choose. Neither has any use for chance."""

from muggins_engine import Card, View

from .discarding import rank_discards
from .features import Outlook, one_exchange_ahead
from .hands import best_hand
from .lookups import tendencies_for
from .pegging import describe_cards, rank_plays
from .positions import discard_position, play_position
from .ranks import FOR_POINTS, MOST_PEGGED
from .sight import RANK, sight_of

_PEGS = range(MOST_PEGGED + 1)


def keep_best_hand(view: View, roll: int) -> tuple[Card, ...]:
    return best_hand(discard_position(view).hand)[0]


def peg_by_habit(view: View, roll: int) -> Card:
    """Looks one exchange ahead, and not at the score."""
    position = play_position(view)
    sight = sight_of(position._replace(seating=position.seating._replace(needs=None)))
    likely = [0.0] * 13
    if sight.next_left:
        tendency = tendencies_for(position.seating.variant)[
            sight.next_place, sight.next_key
        ].tolist()
        for rank in range(sight.next_lowest, 13):
            if unseen := sight.unseen[rank]:
                likely[rank] = min(tendency[rank] * unseen / (4 - sight.next_played[rank]), 1)
    pile = sight.pile, sight.pile_count
    rows = describe_cards(
        Outlook(sight.hand, *pile, likely, [0] * 13, _PEGS, _PEGS, FOR_POINTS, FOR_POINTS)
    )
    best = max(rows, key=lambda rank: one_exchange_ahead(rows[rank], rank))
    return next(card for card in position.hand if RANK[card] == best)


def discard_to_win(view: View, roll: int) -> tuple[Card, ...]:
    return rank_discards(discard_position(view))[0].cards


def peg_to_win(view: View, roll: int) -> Card:
    return rank_plays(play_position(view))[0].card
