"""Luck & Skill for each seat of a finished game, in figures and in words."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from muggins_engine import Event, Rules, count_of

from .advice import rounded
from .deals import deals_in
from .decisions import Decision
from .luck import Luck, rate_luck
from .phrases import points, spoken
from .reasons.comparing import NOTICEABLE
from .skill import decisions_in, rate_skill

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

    def as_json(self) -> dict[str, Any]:
        return {
            "luck": self.luck.rating,
            "skill": self.skill,
            "explanation": f"{self.luck_explanation} {self.skill_explanation}",
            "luck_explanation": self.luck_explanation,
            "skill_explanation": self.skill_explanation,
            "luck_points": rounded(self.luck.points._asdict()),
            "decisions": [_decision_json(decision) for decision in self.decisions],
        }


def _decision_json(decision: Decision) -> dict[str, Any]:
    fields = decision._asdict()
    del fields["seat"], fields["stake"]
    missed = [each._asdict() for each in decision.missed]
    return rounded(fields) | {"count": count_of(decision.pile), "missed": missed}


def analyse(
    rules: Rules,
    players: int,
    starting_scores: Sequence[int],
    log: Iterable[Event],
    pause: Callable[[], object] = lambda: None,
) -> list[SeatAnalysis]:
    """`log` has every seat's cards. `pause` is a chance to let other work run."""
    deals, scores = deals_in(log), list(starting_scores)
    decisions: list[Decision] = []
    for deal in deals:
        for decision in decisions_in(deal, rules, scores):
            decisions.append(decision)
            pause()

    seats = []
    for seat, luck in enumerate(
        rate_luck(rules, players, deals, rules.target - max(starting_scores))
    ):
        own = [decision for decision in decisions if decision.seat == seat]
        of_luck = _explain_luck(luck, rules) if deals else "No cards were dealt."
        seats.append(SeatAnalysis(luck, rate_skill(own), of_luck, _explain_skill(own), own))
    return seats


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
    sentences = _explain_choices([decision for decision in decisions if decision.chosen])
    for action, ending in (("claim", "went uncounted"), ("muggins", "of muggins went uncalled")):
        if left := sum(decision.cost for decision in decisions if decision.action == action):
            sentences.append(f"{points(left)} {ending}.")
    return " ".join(sentences)


def _explain_choices(choices: list[Decision]) -> list[str]:
    if not choices:
        return ["There were no discards or plays to judge."]
    slips = [choice for choice in choices if choice.cost > NOTICEABLE]
    tally = f"The best choice was made in {len(choices) - len(slips)} of {len(choices)} decisions."
    if len(choices) == 1:
        tally = f"The one decision was {'not ' if slips else ''}the best choice."
    if not slips:
        return [tally]
    worst = max(slips, key=lambda slip: slip.cost)
    verb = "discarding" if worst.action == "discard" else "playing"
    slip = f"{verb} {spoken(worst.chosen)} instead of {spoken(worst.best)}"
    cost = f"about {points(sum(each.cost for each in slips))}"
    if len(slips) == 1:
        return [tally, f"{slip.capitalize()} cost {cost}."]
    return [tally, f"The others cost {cost}; the costliest was {slip}."]
