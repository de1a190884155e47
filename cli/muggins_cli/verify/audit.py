"""The checks of a finished game, in order: its numbering, its seed, its seats and its replay."""

from collections.abc import Iterator

from muggins_client import Result, Update, View
from muggins_engine import commitment

from .findings import Finding, Mismatch, Uncheckable
from .replay import replay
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
    yield from _check_commitment(game, result, noted)
    sitters = Sitters(record)
    yield from _check_entropy(record, result, sitters, own_entropy)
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


def _check_commitment(game: View, result: Result, noted: str | None) -> Iterator[Finding]:
    actual = commitment(result.seed)
    if actual != game.commitment:
        raise Mismatch(f"the commitment is {game.commitment}, but the seed's SHA-256 is {actual}")
    yield Finding(True, "The seed's SHA-256 is the game's commitment.")
    if noted is None:
        yield Finding(False, "Add --commitment, as noted before play, to rule out a swapped seed.")
    elif noted == actual:
        yield Finding(True, "It is the commitment that you noted before play.")
    else:
        raise Mismatch(f"you noted the commitment {noted}, but this seed's is {actual}")


def _check_entropy(
    record: Update, result: Result, sitters: Sitters, own: str | None
) -> Iterator[Finding]:
    if result.entropy and not any(event.type == "cut_for_deal" for event in record.events):
        raise Mismatch(f"the entropy is {result.entropy!r}, but nobody cut for deal to send it")
    if own is None:
        return
    if f",{own}," not in f",{result.entropy},":
        raise Mismatch(f"your entropy {own!r} is not in the game's, which is {result.entropy!r}")
    # Text that the service added after seeing yours would let it choose the deals after all.
    people = sum(not sitters.is_bot(seat, 0) for seat in range(len(record.game.seats)))
    if own != result.entropy and people == 1:
        raise Mismatch(f"the entropy is {result.entropy!r}, but only you could add to it")
    yield Finding(True, "Your entropy went into every deal.")
    if own != result.entropy:
        yield Finding(False, f"Ask the others if they sent the rest of {result.entropy!r}.")


def _check_handovers(game: View, sitters: Sitters) -> Iterator[Finding]:
    for departure, arrival in sitters.handovers:
        seat, seq = arrival.seat, arrival.seq
        if departure is None or seat is None or not 0 <= seat < len(game.seats):
            raise Mismatch(f"event {seq}: seat {seat} is taken over, but nobody gave it up")
        newcomer, gone = sitters.name(seat, seq), sitters.name(seat, departure.seq)
        yield Finding(False, f"{newcomer} is on record as taking over from {gone} at event {seq}.")
