"""The checks of a finished game, in order: its numbering, its seed, its seats and its replay."""

from collections.abc import Iterator

from muggins_client import Update, View

from .findings import Finding, Mismatch, Uncheckable
from .replay import replay
from .seeds import check_commitment, check_entropy
from .sitters import Sitters
from .summary import summary


def audit(record: Update, noted: str | None, own_entropy: str | None) -> Iterator[Finding]:
    """What was checked and what wasn't, up to the first Mismatch."""
    game, result = record.game, record.game.result
    if game.practice:
        raise Uncheckable("this is a practice game, so its host could choose the cards")
    if result is None:
        raise Uncheckable("the game is not finished, and its seed is secret until it is")
    _check_numbering(record)
    yield from check_commitment(result.seed, game.commitment or "", noted)
    sitters = Sitters(record)
    has_cut = any(event.type == "cut_for_deal" for event in record.events)
    people = sum(not sitters.is_bot(seat, 0) for seat in range(len(game.seats)))
    yield from check_entropy(result.entropy, own_entropy, has_cut=has_cut, is_alone=people == 1)
    yield from _check_handovers(game, sitters)
    yield from summary(record, replay(record, result, sitters), sitters)


def _check_numbering(record: Update) -> None:
    events = record.events
    if not events or events[0].seq > 1:
        raise Uncheckable("the first events are missing; fetch them all, with after=0")
    for due, event in enumerate(events, 1):
        if event.seq != due:
            raise Mismatch(f"event {due} is missing: event {event.seq} is in its place")
    if len(events) != record.game.seq:
        raise Mismatch(f"the game has {record.game.seq} events, but {len(events)} are here")
    if not any(event.type == "finished" for event in events):
        raise Mismatch("the game has a result, but no event finishes it")


def _check_handovers(game: View, sitters: Sitters) -> Iterator[Finding]:
    for departure, arrival in sitters.handovers:
        seat, seq = arrival.seat, arrival.seq
        if departure is None or seat is None or not 0 <= seat < len(game.seats):
            raise Mismatch(f"event {seq}: seat {seat} is taken over, but nobody gave it up")
        newcomer, gone = sitters.name(seat, seq), sitters.name(seat, departure.seq)
        yield Finding(False, f"{newcomer} is on record as taking over from {gone} at event {seq}.")
