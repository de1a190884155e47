"""Working out the discards that a record hides."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from muggins_client import Event
from muggins_engine import Card, Game, view

Discards = tuple[tuple[Card, ...], ...]


def possible_discards(dealt: Game, events: Sequence[Event]) -> Iterator[Discards]:
    """Each way in which the seats may have discarded in a deal that has these events.

    There is only one if the deal was played out. If not, the choice still decides who could go on.
    """
    return product(*(_of_seat(dealt, events, seat) for seat in range(dealt.players)))


def _of_seat(dealt: Game, events: Sequence[Event], seat: int) -> list[tuple[Card, ...]]:
    own = [event for event in events if event.seat == seat]
    discarded = next((event for event in own if event.type == "discarded"), None)
    if discarded is None or discarded.cards:
        return [(discarded and discarded.cards) or ()]
    you = view(dealt, seat).you
    assert you is not None
    played = [card for event in own if event.type == "played" for card in event.cards or ()]
    kept = played[: len(you.hand) - you.discard_count]
    return list(combinations([card for card in you.hand if card not in kept], you.discard_count))
