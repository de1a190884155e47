"""Every choice of a decision, ranked, with a reason that a learner can follow."""

from typing import NamedTuple

from muggins_engine import (
    DECK,
    Card,
    Phase,
    View,
    count_of,
    rank_of,
    say_hand,
    say_play,
    score_hand,
    score_play,
    total,
    unclaimed,
)

from .discarding import DiscardChoice, rank_discards
from .pegging import PlayChoice, rank_plays
from .phrases import points
from .positions import Cards, DiscardPosition, PlayPosition, discard_position, play_position

_NOTICEABLE = 0.05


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
            _why_discard(position, choice, choices),
            choice.hand,
            choice.crib,
            choice.pegging,
            choice.win_chance,
        )
        for choice in choices
    ]


def _why_discard(
    position: DiscardPosition, choice: DiscardChoice, ranked: list[DiscardChoice]
) -> str:
    seating, best = position.seating, ranked[0]
    crib = f"{'your' if seating.owns_crib else 'their'} {seating.rules.crib_name}"
    sure = _sure_points([card for card in position.hand if card not in choice.cards], position.hand)
    facts = (
        f"The cards you keep are sure of {points(sure)} and average {choice.hand:.1f} with the "
        f"starter; {crib} will average {choice.crib:.1f}."
    )
    rival = ranked[1] if choice is best else best
    better, worse = (choice, rival) if choice is best else (rival, choice)
    crib_share = 1 if seating.owns_crib else -1 / (seating.variant.sides - 1)
    edges = {
        "leaves a stronger hand": better.hand - worse.hand,
        f"gives {crib} {'more' if seating.owns_crib else 'less'}": crib_share
        * (better.crib - worse.crib),
        "keeps better cards for pegging": better.pegging - worse.pegging,
    }
    edge = (
        max(edges, key=edges.__getitem__) if sum(edges.values()) > 0 else "suits the score better"
    )
    gap = better.value - worse.value
    if gap < _NOTICEABLE:
        return f"{facts} {'No other discard is better' if choice is best else 'As good as any'}."
    if choice is best:
        return f"{facts} It {edge} than the next best."
    return f"{facts} The best discard {edge}, and gains about {points(gap)}."


def _sure_points(kept: list[Card], dealt: Cards) -> int:
    return min(total(score_hand(kept, starter)) for starter in DECK if starter not in dealt)


def advise_play(position: PlayPosition) -> list[Choice]:
    choices, rivals = rank_plays(position), position.seating.variant.sides - 1
    return [
        Choice(
            "play",
            (choice.card,),
            choice.value,
            _why_play(position, choice, choices),
            pegging=choice.mine - choice.theirs / rivals,
        )
        for choice in choices
    ]


def _why_play(position: PlayPosition, choice: PlayChoice, ranked: list[PlayChoice]) -> str:
    pile, needs = (*position.pile, choice.card), position.seating.needs
    count, scored = count_of(pile), score_play(pile)
    opening = f"{say_play(scored, count)}." if scored else f"Makes the count {count}."
    if needs and choice.points_now >= needs.mine:
        return f"{opening} That wins the game."
    sentences = [
        opening,
        _what_it_offers(pile) if choice.risk else "The next card can't score on it.",
    ]
    gap = ranked[0].value - choice.value
    if len(ranked) == 1:
        sentences.append("It is your only card that fits.")
    elif gap >= _NOTICEABLE:
        sentences.append(
            f"Over the whole play it does about {points(gap)} worse than the best card."
        )
    else:
        sentences.append(
            f"From here you can expect to peg {choice.mine:.1f} to their {choice.theirs:.1f}."
        )
    return " ".join(sentences)


def _what_it_offers(pile: Cards) -> str:
    room = 31 - count_of(pile)
    offered: dict[str, list[str]] = {}
    for reply in {rank_of(card): card for card in DECK if card not in pile}.values():
        if count_of([reply]) <= room:
            for combination in score_play((*pile, reply)):
                name = (
                    "any ten-card"
                    if combination.kind in _BY_VALUE and rank_of(reply) >= 10
                    else None
                )
                offered.setdefault(combination.kind, []).append(name or _RANK_NAMES[reply[0]])
    chances = [
        f"{_OFFERS[kind]} with {' or '.join(dict.fromkeys(cards))}"
        for kind, cards in offered.items()
    ]
    return f"The next player could {', or '.join(chances)}."


_BY_VALUE = ("fifteen", "thirty_one")
_OFFERS = {
    "fifteen": "make fifteen",
    "thirty_one": "make 31",
    "pair": "pair it",
    "run": "make a run",
}
_RANK_NAMES = {rank: f"a {rank}" for rank in "2345679"} | {
    "A": "an ace",
    "8": "an 8",
    "T": "a 10",
    "J": "a jack",
    "Q": "a queen",
    "K": "a king",
}


def _advise_count(view: View) -> list[Choice]:
    action = "claim" if view.phase is Phase.COUNT else "muggins"
    left = sorted(unclaimed(view), key=lambda combination: -combination.points)
    choices = [Choice(action, each.cards, each.points, f"{say_hand([each])}.") for each in left]
    reason = f"You would leave {points(total(left))}." if left else "Nothing is left to find."
    return [*choices, Choice("done", (), 0, reason)]
