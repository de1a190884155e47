"""Reasons for discards."""

from ..discarding import DiscardChoice
from ..hands import numbers, others_than, points_by_starter
from ..phrases import by_ranks, points, spoken
from ..positions import DiscardPosition
from .comparing import Edge, verdict


def why_discard(
    position: DiscardPosition, choice: DiscardChoice, rival: DiscardChoice | None
) -> str:
    seating, suited = position.seating, position.seating.suited
    kept = [card for card in position.hand if card not in choice.cards]
    starters = others_than(numbers(position.hand))
    sure = int(points_by_starter(numbers(kept)[None], starters, suited=suited).min())
    flush = " in one suit" if suited and len({card[1] for card in kept}) == 1 else ""
    at_worst = f"scores at least {points(sure)} and" if sure else "may score nothing but"
    crib = f"{'your' if seating.owns_crib else 'their'} {seating.rules.crib_name}"
    facts = (
        f"Throw {spoken(choice.cards, suited=suited)}: you keep {by_ranks(kept)}{flush}, which "
        f"{at_worst} averages {choice.hand:.1f} with the starter, and {crib} will average "
        f"{choice.crib:.1f}."
    )
    if rival is None:
        return facts
    better, worse = (choice, rival) if choice.value >= rival.value else (rival, choice)
    for_crib = seating.variant.crib_share(seating.place) * (better.crib - worse.crib)
    merits = {
        "leaves a stronger hand": better.hand - worse.hand,
        f"gives {crib} {'more' if seating.owns_crib else 'less'}": for_crib,
        "keeps better cards for pegging": better.pegging - worse.pegging,
    }
    other = f"throwing {spoken(rival.cards, suited=suited)}"
    edge = Edge(other, choice.value - rival.value, (choice.win_chance, rival.win_chance), merits)
    return f"{facts} {verdict(edge)}"
