"""How `club` and `expert` choose. Neither has any use for chance."""

from collections.abc import Hashable, Sequence

from muggins_engine import Action, Card, Discard, Phase, Play, View

from .discarding import best_discards
from .features import Outlook, one_exchange_ahead
from .hands import NUMBER, best_hand
from .lookups import tendencies_for
from .pegging import describe_cards, rank_plays, rank_plays_in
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
    return best_discards([discard_position(view)])[0]


def peg_to_win(view: View, roll: int) -> Card:
    assert view.you is not None
    if not _has_choice(view.you.playable):
        return min(view.you.playable, key=NUMBER.__getitem__)
    return rank_plays(play_position(view))[0].card


def _has_choice(playable: Sequence[Card]) -> bool:
    return len({card[0] for card in playable}) > 1


def choose_to_win(views: Sequence[View]) -> list[Action]:
    """Just what those two would choose, for decisions that are `alike`."""
    if views[0].phase is Phase.DISCARD:
        return [*map(Discard, best_discards([*map(discard_position, views)]))]
    return [Play(ranked[0].card) for ranked in rank_plays_in([*map(play_position, views)])]


def alike(view: View) -> Hashable | None:
    """The same for decisions that can be made together. None for one that needs no thought."""
    assert view.you is not None
    if view.phase is Phase.DISCARD:
        seating = discard_position(view).seating
        return seating.variant.name, seating.place
    return (view.rules.deal, len(view.seats), "play") if _has_choice(view.you.playable) else None
