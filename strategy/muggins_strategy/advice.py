"""Every choice of a decision, ranked, with a reason that a learner can follow."""

from typing import NamedTuple

from muggins_engine import Phase, View, total, unclaimed

from .discarding import rank_discards
from .pegging import rank_plays
from .phrases import points
from .positions import Cards, DiscardPosition, PlayPosition, discard_position, play_position
from .reasons import net_pegging, why_claim, why_discard, why_play


class Choice(NamedTuple):
    """`value` ranks the choices, in points. The others are means, where they apply."""

    action: str
    cards: Cards
    value: float
    reason: str
    hand: float | None = None
    crib: float | None = None
    pegging: float | None = None
    win_chance: float | None = None


def hint(view: View) -> list[Choice]:
    """For a seat that has a decision to make."""
    assert view.you is not None
    match view.you.actions[0]:
        case "discard":
            return advise_discard(discard_position(view))
        case "play":
            return advise_play(play_position(view))
        case "go":
            return [Choice("go", (), 0, "None of your cards fits without passing 31.")]
        case "cut":
            return [Choice("cut", (), 0, "Any cut is as good as any other.")]
    return _advise_count(view)


def advise_discard(position: DiscardPosition) -> list[Choice]:
    choices = rank_discards(position)
    return [
        Choice(
            "discard",
            choice.cards,
            choice.value,
            why_discard(position, choice, choices),
            choice.hand,
            choice.crib,
            choice.pegging,
            choice.win_chance,
        )
        for choice in choices
    ]


def advise_play(position: PlayPosition) -> list[Choice]:
    choices = rank_plays(position)
    return [
        Choice(
            "play",
            (choice.card,),
            choice.value,
            why_play(position, choice, choices),
            pegging=net_pegging(position, choice),
        )
        for choice in choices
    ]


def _advise_count(view: View) -> list[Choice]:
    action = "claim" if view.phase is Phase.COUNT else "muggins"
    left = sorted(unclaimed(view), key=lambda combination: -combination.points)
    choices = [Choice(action, each.cards, each.points, why_claim(each)) for each in left]
    reason = f"You would leave {points(total(left))}." if left else "Nothing is left to find."
    return [*choices, Choice("done", (), 0, reason)]
