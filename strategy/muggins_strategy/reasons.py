"""Why a choice is good or bad, for a learner. It says only what the seat can know."""

from muggins_engine import DECK, Card, Combination, count_of, say_play, score_play, value_of

from .discarding import DiscardChoice
from .hands import numbers, others_than, points_by_starter
from .pegging import PlayChoice, retrace
from .phrases import listed, points, spoken
from .positions import Cards, DiscardPosition, PlayPosition
from .ranks import MAX_COUNT

_NOTICEABLE = 0.05
# Values further than this from plain points are put down to the score.
_SCORE_MATTERS = 0.5
_RANK_NAMES = {rank: f"a {rank}" for rank in "2345679"} | {
    "A": "an ace",
    "8": "an 8",
    "T": "a 10",
    "J": "a jack",
    "Q": "a queen",
    "K": "a king",
}
_TEN_CARDS = [_RANK_NAMES[rank] for rank in "TJQK"]
_PAIRS = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}
_OTHER_SCORES = {"fifteen": "fifteen", "thirty_one": "31", "run": "a run"}


def why_discard(
    position: DiscardPosition, choice: DiscardChoice, ranked: list[DiscardChoice]
) -> str:
    seating, best = position.seating, ranked[0]
    crib = f"{'your' if seating.owns_crib else 'their'} {seating.rules.crib_name}"
    sure = _sure_points(position.hand, choice.cards)
    at_worst = f"score at least {points(sure)}, and" if sure else "may score nothing, but"
    facts = (
        f"The cards you keep {at_worst} average {choice.hand:.1f} with the starter; "
        f"{crib} will average {choice.crib:.1f}."
    )
    better, worse = (best, ranked[1]) if choice is best else (best, choice)
    gap = better.value - worse.value
    if gap < _NOTICEABLE:
        return f"{facts} No other discard is {'' if choice is best else 'noticeably '}better."

    crib_share = 1 if seating.owns_crib else -1 / (seating.variant.sides - 1)
    for_crib = f"gives {crib} {'more' if seating.owns_crib else 'less'}"
    edges = {
        "leaves a stronger hand": better.hand - worse.hand,
        for_crib: crib_share * (better.crib - worse.crib),
        "keeps better cards for pegging": better.pegging - worse.pegging,
    }
    in_points = sum(edges.values())
    if in_points <= 0:
        if choice is best:
            return f"{facts} It isn't the most points, but at this score it is likeliest to win."
        return f"{facts} At this score, discarding {spoken(best.cards)} is likelier to win."
    edge = max(edges, key=edges.__getitem__)
    if choice is best:
        return f"{facts} It {edge} than the next best discard does."
    worth = f"is worth about {points(gap)} more{_at_this_score(gap, in_points)}"
    return f"{facts} Discarding {spoken(best.cards)} {edge}, and {worth}."


def _sure_points(dealt: Cards, thrown: Cards) -> int:
    kept = numbers(card for card in dealt if card not in thrown)
    return int(points_by_starter(kept[None], others_than(numbers(dealt))).min())


def _at_this_score(gap: float, in_points: float) -> str:
    return " at this score" if abs(gap - in_points) > _SCORE_MATTERS else ""


def net_pegging(position: PlayPosition, choice: PlayChoice) -> float:
    return choice.mine - choice.theirs / (position.seating.variant.sides - 1)


def why_play(position: PlayPosition, choice: PlayChoice, ranked: list[PlayChoice]) -> str:
    pile, needs, best = (*position.pile, choice.card), position.seating.needs, ranked[0]
    count, scored = count_of(pile), score_play(pile)
    opening = f"{say_play(scored, count)}." if scored else f"Makes the count {count}."
    if needs and best.points_now >= needs.mine:
        if choice.points_now >= needs.mine:
            return f"{opening} That wins the game."
        return f"{opening} But {spoken([best.card])} wins the game at once."

    gap = best.value - choice.value
    if len(ranked) == 1:
        verdict = "It is your only card" + (" that fits." if len(position.hand) > 1 else ".")
    elif gap >= _NOTICEABLE:
        in_points = net_pegging(position, best) - net_pegging(position, choice)
        score = _at_this_score(gap, in_points) if needs and position.seating.players == 2 else ""
        verdict = (
            f"Over the rest of the play, {spoken([best.card])} is worth about "
            f"{points(gap)} more{score}."
        )
    else:
        mine, theirs = f"{choice.mine:.1f}", f"{choice.theirs:.1f}"
        verdict = {
            2: f"From here you can expect to peg {mine} to their {theirs}.",
            3: f"From here you can expect to peg {mine}, and the others {theirs} between them.",
            4: f"From here your side can expect to peg {mine} to their {theirs}.",
        }[position.seating.players]
    return f"{opening} {_what_can_follow(position, choice.card)} {verdict}"


def _what_can_follow(position: PlayPosition, card: Card) -> str:
    pile, me = (*position.pile, card), position.seating.place
    following, room = (me + 1) % position.seating.players, MAX_COUNT - count_of(pile)
    played = tuple(
        (*cards, card) if place == me else cards for place, cards in enumerate(position.played)
    )
    if all(len(cards) == 4 for cards in played):
        return "It ends the play" + (", and pegs one for last card." if room else ".")
    if not room:
        return "The count starts again."
    if len(played[following]) == 4:
        return "The next player has no cards left."

    laid = (each for cards in played for each in cards)
    seen = {*position.hand, *position.discards, position.starter, *laid}
    # A seat that has said go holds nothing that would have fitted then.
    ruled_out = retrace(played).lowest[following]
    replies = [each for each in DECK if each not in seen and ruled_out < value_of(each) <= room]
    return _what_they_score(pile, replies) if replies else "The next player can't play on it."


def _what_they_score(pile: Cards, replies: list[Card]) -> str:
    offered: dict[str, list[str]] = {}
    for rank, reply in {card[0]: card for card in replies}.items():
        for each in score_play((*pile, reply)):
            score = _PAIRS[each.points] if each.kind == "pair" else _OTHER_SCORES[each.kind]
            offered.setdefault(score, []).append(_RANK_NAMES[rank])
    if not offered:
        return "The next player can't make fifteen, 31, a pair or a run on it."
    chances = [
        f"{score} with {'any ten-card' if ranks == _TEN_CARDS else listed(ranks, 'or')}"
        for score, ranks in offered.items()
    ]
    return f"The next player could make {', or '.join(chances)}."


def why_claim(combination: Combination) -> str:
    kind, cards, worth = combination.kind, combination.cards, points(combination.points)
    if kind == "nobs":
        return f"The jack of the starter's suit is his nobs, for {worth}."
    if kind == "flush" and combination.points < len(cards):
        return f"The starter makes the flush five cards long, for {worth} more."
    makes = {
        "fifteen": "add up to fifteen",
        "pair": "are a pair",
        "run": "make a run",
        "flush": "make a flush",
    }[kind]
    return f"{spoken(cards).capitalize()} {makes}, for {worth}."
