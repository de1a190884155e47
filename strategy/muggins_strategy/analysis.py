"""Luck & Skill for each seat of a finished game, in figures and in words."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from muggins_engine import Card, Event, Rules, count_of

from .advice import rounded
from .deals import Deal, deals_in
from .decisions import Decision
from .luck import Luck, rate_luck
from .phrases import points, spoken
from .skill import decisions_in, rate_skill, with_mistakes_ranked

_LUCK_WORDS = (
    (15, "The cards were very unkind"),
    (35, "The cards were unkind"),
    (66, "The cards were about average"),
    (86, "The cards were kind"),
    (101, "The cards were very kind"),
)
_LEFT_WORDS = {
    "claim": "In the show, {} went uncounted.",
    "muggins": "Calling muggins would have won {} more.",
}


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
    del fields["seat"], fields["stake"], fields["unsuited"]

    def as_written(cards: Iterable[Card]) -> tuple[str, ...]:
        return tuple(card[0] if card in decision.unsuited else card for card in cards)

    fields |= {name: as_written(fields[name]) for name in ("hand", "chosen", "best", "pile")}
    fields["starter"] = decision.starter and as_written([decision.starter])[0]
    missed = [each._replace(cards=as_written(each.cards))._asdict() for each in decision.missed]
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
    return rate_seats(rules, players, deals, decisions, rules.target - max(starting_scores))


def rate_seats(
    rules: Rules,
    players: int,
    deals: Sequence[Deal],
    decisions: Sequence[Decision],
    needed: int | None,
) -> list[SeatAnalysis]:
    """`needed` is as for `rate_luck`."""
    seats = []
    for seat, luck in enumerate(rate_luck(rules, players, deals, needed)):
        own = with_mistakes_ranked([each for each in decisions if each.seat == seat])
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
    for action, words in _LEFT_WORDS.items():
        if left := sum(decision.cost for decision in decisions if decision.action == action):
            sentences.append(words.format(points(left)))
    if mistakes := {each.mistake_rank: each for each in decisions if each.mistake_rank}:
        which, worst = "costliest" if len(mistakes) > 1 else "one", mistakes[1]
        sentences.append(f"The {which} mistake was in deal {worst.deal_number}: {_slip(worst)}.")
    return " ".join(sentences)


def _explain_choices(choices: list[Decision]) -> list[str]:
    if not choices:
        return ["There were no discards or plays to judge."]
    slips = [choice for choice in choices if choice.mistake_rank]
    sound = len(choices) - len(slips)
    good, were = "the best or close to it", "was" if sound == 1 else "were"
    tally = f"Of {len(choices)} discards and plays, {sound or 'none'} {were} {good}."
    if len(choices) == 1:
        tally = f"The one discard or play was {'not the best' if slips else good}."
    if not slips:
        return [tally]
    others = "The other" if len(slips) == 1 else f"The other {len(slips)}"
    cost = points(sum(each.cost for each in slips))
    return [tally, f"{others if sound else 'That'} cost about {cost}."]


def _slip(mistake: Decision) -> str:
    if mistake.action == "claim":
        return f"leaving {points(mistake.cost)} uncounted"
    if mistake.action == "muggins":
        return f"not calling muggins for {points(mistake.cost)}"
    # A card that both discards share is beside the point.
    chosen = [card for card in mistake.chosen if card not in mistake.best]
    best = [card for card in mistake.best if card not in mistake.chosen]
    verb = "throwing" if mistake.action == "discard" else "playing"
    suited = not any(card in mistake.unsuited for card in mistake.hand)
    return f"{verb} {spoken(chosen, suited=suited)} instead of {spoken(best, suited=suited)}"
