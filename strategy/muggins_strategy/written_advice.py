"""Advice on a position in the cards as they were written, as the API and the command give it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from muggins_engine import Card, Rules, preset
from muggins_engine._notation import ANY_TEN, Hand, Written
from muggins_engine._written_scores import cards_json

from . import described
from .advice import Choice, advise_discard, advise_play, rounded

_NO_SUITS = "Flushes and nobs are left out, since not every card has a suit."


class Advice(NamedTuple):
    choices: list[Choice]
    suited: bool
    note: str | None

    def as_json(self) -> dict[str, Any]:
        choices = [
            rounded(choice._asdict()) | cards_json(choice.cards, suited=self.suited)
            for choice in self.choices
        ]
        return {"choices": choices} | ({"note": self.note} if self.note else {})


def rules_for(hand: Sequence[Written], players: int) -> Rules:
    """The rules that a discard is taken to be under, if none are named."""
    return preset("family") if (len(hand), players) == (5, 2) else preset()


def for_discard(
    rules: Rules, hand: Sequence[Written], dealer: bool, players: int, scores: Sequence[int] = ()
) -> Advice:
    position = described.discarding(rules, hand, dealer, players, scores)
    written, suited = dict(zip(position.hand, hand, strict=True)), position.seating.suited
    note = _note(written, suits_are_missed=not suited)
    return Advice(_as_written(advise_discard(position), written), suited, note)


def for_play(rules: Rules, hand: Hand, pile: Sequence[Written], **known: Any) -> Advice:
    """`known` is the rest of what `described.playing` takes."""
    if hand.starter:
        if known.get("starter") not in (None, hand.starter):
            raise described.Impossible("starter", f"is not the {hand.starter} that is in brackets")
        known["starter"] = hand.starter
    position = described.playing(rules, hand.cards, pile, **known)
    written = dict(zip(position.hand + position.pile, (*hand.cards, *pile), strict=True))
    suited = position.seating.suited
    # Suits matter to the play only through the show, and that only at a known score.
    note = _note(written, suits_are_missed=not suited and position.seating.needs is not None)
    return Advice(_as_written(advise_play(position), written), suited, note)


def _as_written(choices: Iterable[Choice], written: dict[Card, Written]) -> list[Choice]:
    """Of choices that read the same, such as either of two fives, only the best is kept."""
    distinct: dict[tuple[Written, ...], Choice] = {}
    for choice in choices:
        cards = tuple(written[card] for card in choice.cards)
        distinct.setdefault(tuple(sorted(cards)), choice._replace(cards=cards))
    return list(distinct.values())


def _note(written: dict[Card, Written], *, suits_are_missed: bool) -> str | None:
    notes = [_NO_SUITS] * suits_are_missed
    tens = [card[0].replace("T", "10") for card, typed in written.items() if typed == ANY_TEN]
    if tens:
        which = "The x is" if len(tens) == 1 else "The x's are"
        notes.append(f"{which} taken as {'-'.join(tens)}, to avoid pairs and runs where possible.")
    return " ".join(notes) or None
