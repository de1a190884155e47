"""Reasons for discards."""

from ..discarding import DiscardChoice
from ..hands import numbers, others_than, points_by_starter
from ..phrases import by_ranks, points, spoken
from ..positions import DiscardPosition
from .comparing import Edge, verdict

# Nearly every hand makes this many, with what it pegs.
_ANY_HAND = 4
_FOR_PEGGING = "keeps better cards for the pegging, which is likely to decide the game"


def why_discard(
    position: DiscardPosition, choice: DiscardChoice, rival: DiscardChoice | None
) -> str:
    seating, suited = position.seating, position.seating.suited
    kept = [card for card in position.hand if card not in choice.cards]
    sure = _sure_points(position, choice)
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
    gap, chances = choice.value - rival.value, (choice.win_chance, rival.win_chance)
    edge = Edge(other, gap, chances, merits, _near_the_end(position, better, worse))
    return f"{facts} {verdict(edge)}"


def _sure_points(position: DiscardPosition, choice: DiscardChoice) -> int:
    kept = numbers([card for card in position.hand if card not in choice.cards])
    starters = others_than(numbers(position.hand))
    return int(points_by_starter(kept[None], starters, suited=position.seating.suited).min())


def _near_the_end(
    position: DiscardPosition, better: DiscardChoice, worse: DiscardChoice
) -> str | None:
    """What the better one does, if the game is likely to end before the crib is counted."""
    seating, needs = position.seating, position.seating.needs
    if needs is None or better.win_chance is None:
        return None
    is_enough, is_rivals_enough = (_sure_points(position, x) >= needs.mine for x in (better, worse))
    # The dealer counts second, and is sure to peg a point before anyone counts.
    is_too_late = needs.theirs <= (_ANY_HAND if seating.owns_crib else 1)
    if is_too_late or is_rivals_enough:
        return _FOR_PEGGING
    if is_enough:
        return "is sure to count out"
    if needs.theirs <= _ANY_HAND:
        return "is likelier to count out" if better.hand > worse.hand else _FOR_PEGGING
    return None
