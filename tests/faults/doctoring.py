"""What the tests of the check build their histories from."""

from datetime import UTC, datetime

from tests.faults.check import violations
from tests.faults.history import Span, events_of

# When a failover was under way, in the tests that have one, and a time well before it.
FAILOVER, CALM = Span(100_000, 110_000), Span(0, 50_000)


def stamp(moment):
    return datetime.fromtimestamp(moment / 1000, UTC).isoformat()


def event(seq, kind, seat=None, *cards, at=0, **fields):
    fields |= {"seq": seq, "type": kind, "seat": seat, "cards": cards, "at": stamp(at)}
    (made,) = events_of({"events": [fields]})
    return made


def kinds(history):
    return {violation.kind for violation in violations(history)}
