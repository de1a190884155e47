"""Luck & Skill from a transcript, with what could not be judged for want of what it leaves out."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from muggins_engine import Note, Transcript

from .analysis import SeatAnalysis, rate_seats
from .deals import Deal, written_deal
from .decisions import Decision
from .phrases import listed
from .skill import decisions_in

_NO_LUCK = "No hand is written as it was dealt, so there is no telling how kind the cards were."
_MOST_LISTED = 12


class WrittenSeat(NamedTuple):
    seat: int
    name: str
    analysis: SeatAnalysis
    has_luck: bool

    def as_json(self) -> dict[str, Any]:
        own = {"seat": self.seat, "name": self.name} | self.analysis.as_json()
        return own if self.has_luck else own | {"luck": None}


class WrittenAnalysis(NamedTuple):
    # Only those whose cards are written.
    seats: list[WrittenSeat]
    notes: list[Note]

    def as_json(self) -> dict[str, Any]:
        return {
            "seats": [seat.as_json() for seat in self.seats],
            "notes": [note._asdict() for note in self.notes],
        }


def analyse_transcript(
    transcript: Transcript, pause: Callable[[], object] = lambda: None
) -> WrittenAnalysis:
    """`pause` is a chance to let other work run."""
    rules, names, deals = transcript.rules, transcript.names, list[Deal]()
    decisions: list[Decision] = []
    # By what was left out, the deals from which it was.
    gaps: dict[str, list[int]] = defaultdict(list)
    for written in transcript.deals:
        deals.append(deal := written_deal(written))
        made = []
        for decision in decisions_in(deal, rules, list(written.scores or ())):
            made.append(decision)
            pause()
        is_cut_short = written is transcript.deals[-1] and transcript.ending is not None
        for gap in _gaps_in(deal, names, made, is_cut_short=is_cut_short):
            gaps[gap].append(written.number)
        decisions += made
        pause()

    seats, needed = [], _points_needed(transcript)
    for seat, analysis in enumerate(rate_seats(rules, len(names), deals, decisions, needed)):
        if not deals or any(deal.is_known(deal.hands[seat]) for deal in deals):
            seats.append(WrittenSeat(seat, names[seat], analysis, has_luck=True))
        elif analysis.decisions:
            analysis = analysis._replace(luck_explanation=_NO_LUCK)
            seats.append(WrittenSeat(seat, names[seat], analysis, has_luck=False))
    lines = {deal.number: deal.line for deal in transcript.deals}
    unjudged = [
        Note(lines[numbers[0]], "not_judged", f"{_in_deals(numbers, len(deals))}{gap}")
        for gap, numbers in gaps.items()
    ]
    return WrittenAnalysis(seats, sorted([*transcript.notes, *unjudged], key=lambda x: x.line))


def _points_needed(transcript: Transcript) -> int | None:
    """None unless it has every deal of the game."""
    deals = transcript.deals
    if not (deals and transcript.ending and deals[0].scores) or deals[-1].number != len(deals):
        return None
    return transcript.rules.target - max(deals[0].scores)


def _gaps_in(
    deal: Deal, names: tuple[str, ...], decisions: list[Decision], *, is_cut_short: bool
) -> Iterator[str]:
    """Each ends the sentence "In deal 2, …"."""
    played = [event.seat for event in deal.events if event.type == "played"]
    for seat, name in enumerate(names):
        if not deal.is_known(deal.hands[seat]):
            yield f"not all of {name}'s cards are written, so that discard and luck are not judged."
        elif seat not in deal.discards and not is_cut_short:
            yield f"what {name} threw is not written, so it is not judged."
        if seat in played and not deal.is_kept_known(seat):
            yield f"what {name} kept is not all written, so that play is not judged."
    if not is_cut_short:
        if deal.starter is None:
            yield "the starter is not written, so its luck and the counts are not judged."
        if not played:
            yield "the play is not written, so it is not judged."
    dealer = deal.hands[deal.dealer]
    if deal.is_known(dealer) and not all(map(deal.is_known, (*deal.hands, deal.from_deck))):
        yield "the crib's luck is left out, since it rests on everyone's cards."
    if set(deal.stand_ins.values()) - {"?"}:
        yield "flushes and nobs are left out where a card has no suit."
    if "X" in deal.stand_ins.values():
        yield "an x is taken as the ten-card that makes the fewest pairs and runs."
    if any(not each.scores for each in decisions):
        yield "the score is not always known, so some choices are judged by points alone."


def _in_deals(numbers: list[int], in_all: int) -> str:
    if len(numbers) == in_all > 1:
        return "In every deal, "
    more = [f"{len(numbers) - _MOST_LISTED} more"] * (len(numbers) > _MOST_LISTED)
    which = listed([*map(str, numbers[:_MOST_LISTED]), *more])
    return f"In deal{'s' * (len(numbers) > 1)} {which}, "
