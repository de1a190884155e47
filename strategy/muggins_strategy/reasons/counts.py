"""Reasons for claims and calls of muggins."""

from collections.abc import Sequence

from muggins_engine import Combination, total

from ..phrases import by_ranks, listed, points, spoken

_MAKES = {
    "fifteen": "they add up to fifteen",
    "pair": "they are a pair",
    "run": "they make a run",
    "flush": "they make a flush",
    "nobs": "the jack of the starter's suit is his nobs",
}


def why_claim(action: str, combination: Combination) -> str:
    kind, cards, worth = combination.kind, combination.cards, points(combination.points)
    move = f"{'Claim' if action == 'claim' else 'Call muggins on'} {spoken(cards)}"
    if kind == "flush" and combination.points < len(cards):
        return f"{move}: the starter makes the flush five cards long, for {worth} more."
    return f"{move}: {_MAKES[kind]}, for {worth}."


def why_done(action: str, left: Sequence[Combination]) -> str:
    if not left:
        return "Say done: nothing is left to find."
    whose = "of your own uncounted" if action == "claim" else "of muggins uncalled"
    return f"Say done: you would leave {points(total(left))} {whose}."


def why_missed(action: str, shown: str, missed: Sequence[Combination]) -> str:
    """`shown` is what the cards on show are called: a hand, a crib or a kitty."""
    worth, what = points(total(missed)), listed([*map(_named, missed)])
    if action == "claim":
        return f"Count {worth} more in your own {shown}: you missed {what}."
    return f"Call muggins for {worth}: your opponent's {shown} still had {what}."


def _named(combination: Combination) -> str:
    if combination.kind == "nobs":
        return "his nobs"
    if combination.kind == "flush":
        is_whole = combination.points == len(combination.cards)
        return "the flush" if is_whole else "the fifth card of the flush"
    return f"the {combination.kind} {by_ranks(combination.cards)}"
