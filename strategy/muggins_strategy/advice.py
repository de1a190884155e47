"""Every choice of a decision, ranked, with a reason that a learner can follow."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from muggins_engine import Phase, View, unclaimed

from .discarding import DiscardChoice, rank_discards
from .pegging import PlayChoice, rank_plays
from .phrases import by_ranks
from .positions import Cards, DiscardPosition, PlayPosition, discard_position, play_position
from .reasons.cards import net_pegging, why_play
from .reasons.counts import why_claim, why_done
from .reasons.discards import why_discard

Ranked = TypeVar("Ranked", DiscardChoice, PlayChoice)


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
            return [Choice("go", (), 0, "Say go: none of your cards fits without passing 31.")]
        case "cut":
            return [Choice("cut", (), 0, "Cut anywhere: one place is as good as another.")]
    return _advise_count(view)


def advise_discard(position: DiscardPosition) -> list[Choice]:
    choices = rank_discards(position)
    return [
        Choice(
            "discard",
            choice.cards,
            choice.value,
            why_discard(position, choice, rival_of(choice, choices)),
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
            choice.cards,
            choice.value,
            why_play(position, choice, rival_of(choice, choices)),
            pegging=net_pegging(position, choice),
            win_chance=choice.win_chance,
        )
        for choice in choices
    ]


def _advise_count(view: View) -> list[Choice]:
    action = "claim" if view.phase is Phase.COUNT else "muggins"
    left = sorted(unclaimed(view), key=lambda combination: -combination.points)
    choices = [Choice(action, each.cards, each.points, why_claim(action, each)) for each in left]
    return [*choices, Choice("done", (), 0, why_done(action, left))]


def rival_of(choice: Ranked, ranked: Sequence[Ranked]) -> Ranked | None:
    """What a choice is compared with: the best, or for the best the next of other ranks."""
    # Choices that differ only in suit may be equal but for rounding.
    if choice.value < ranked[0].value - 1e-4:
        return ranked[0]
    ranks = by_ranks(choice.cards)
    return next((each for each in ranked if by_ranks(each.cards) != ranks), None)


def rounded(fields: dict[str, Any]) -> dict[str, Any]:
    """To as many decimals as the estimates are good for. Adding zero turns -0.0 into 0.0."""
    return {
        name: round(value, 3 if name.endswith("chance") else 2) + 0.0
        if isinstance(value, float)
        else value
        for name, value in fields.items()
    }
