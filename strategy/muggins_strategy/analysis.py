"""Luck & Skill for each seat of a finished game, in figures and in words."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from muggins_engine import Event, Rules

from .deals import deals_in
from .luck import Luck, rate_luck
from .phrases import points, spoken
from .skill import Decision, decisions_in, rate_skill

# A smaller cost is within the error of the estimates.
_NEGLIGIBLE = 0.05
_LUCK_WORDS = (
    (15, "The cards were very unkind"),
    (35, "The cards were unkind"),
    (66, "The cards were about average"),
    (86, "The cards were kind"),
    (101, "The cards were very kind"),
)


class SeatAnalysis(NamedTuple):
    luck: Luck
    skill: int
    luck_explanation: str
    skill_explanation: str
    decisions: list[Decision]


def analyse(
    rules: Rules,
    players: int,
    starting_scores: Sequence[int],
    log: Iterable[Event],
    between_deals: Callable[[], object] = lambda: None,
) -> list[SeatAnalysis]:
    """`log` has every seat's cards. `between_deals` is a chance to let other work run."""
    deals, scores = deals_in(log), list(starting_scores)
    decisions: list[Decision] = []
    for deal in deals:
        decisions += decisions_in(deal, rules, scores)
        between_deals()

    seats = []
    for seat, luck in enumerate(
        rate_luck(rules, players, deals, rules.target - max(starting_scores))
    ):
        own = _one_for_each_count([decision for decision in decisions if decision.seat == seat])
        explanations = _explain_luck(luck, rules), _explain_skill(own)
        seats.append(SeatAnalysis(luck, rate_skill(own), *explanations, own))
    return seats


def _one_for_each_count(decisions: list[Decision]) -> list[Decision]:
    """Points taken by muggins and points that nobody found were missed in the same count."""
    merged: dict[int, Decision] = {}
    for decision in decisions:
        if earlier := merged.get(decision.seq):
            best = tuple(dict.fromkeys(earlier.best + decision.best))
            decision = decision._replace(best=best, cost=earlier.cost + decision.cost)
        merged[decision.seq] = decision
    return list(merged.values())


def _explain_luck(luck: Luck, rules: Rules) -> str:
    verdict = next(words for below, words in _LUCK_WORDS if luck.rating < below)
    parts = [round(part) for part in luck.points]
    deals, starters, crib = (f"{part:+}" if part else "0" for part in parts)
    gained = sum(parts)
    overall = f"about {points(abs(gained))} {'more' if gained > 0 else 'fewer'} than usual"
    return (
        f"{verdict}: they were worth {overall if gained else 'just what they usually are'} "
        f"(hands dealt {deals}, starters {starters}, {rules.crib_name} {crib})."
    )


def _explain_skill(decisions: list[Decision]) -> str:
    choices = [decision for decision in decisions if decision.chosen]
    if not choices:
        return "There were no choices to judge."
    slips = [choice for choice in choices if choice.cost > _NEGLIGIBLE]
    sentences = [f"The best choice was made {len(choices) - len(slips)} of {len(choices)} times."]
    if slips:
        worst = max(slips, key=lambda slip: slip.cost)
        verb = "discarding" if worst.action == "discard" else "playing"
        sentences.append(
            f"The rest gave up about {points(sum(slip.cost for slip in slips))}, most of all by "
            f"{verb} {spoken(worst.chosen)} instead of {spoken(worst.best)}."
        )
    if uncounted := sum(decision.cost for decision in decisions if not decision.chosen):
        sentences.append(f"{points(uncounted)} went uncounted.")
    return " ".join(sentences)
