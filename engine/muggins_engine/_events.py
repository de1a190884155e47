"""What happened in a game, and how much of it each viewer may know."""

from typing import NamedTuple

from ._cards import Card
from ._scoring import Combination


class Event(NamedTuple):
    """One step of a game. A field that its `type` doesn't use is None.

    The events that a game hands out hold every seat's cards: pass each through `event_for`
    before showing it to anyone.
    """

    seq: int
    type: str
    seat: int | None = None
    cards: tuple[Card, ...] | None = None
    count: int | None = None  # type: ignore[assignment]
    source: str | None = None
    combinations: tuple[Combination, ...] | None = None
    points: int | None = None
    score: int | None = None
    position: int | None = None
    deal_number: int | None = None
    hands: tuple[tuple[Card, ...], ...] | None = None
    crib: tuple[Card, ...] | None = None
    game_id: str | None = None
    phrase: str | None = None


SOURCES = ("heels", "play", "go", "last_card", "hand", "crib", "muggins")
# The types of event that tell of whoever has a seat and not of its cards, besides `joined`.
SEAT_CHANGES = (
    *("invited", "declined", "left", "removed", "took_over"),
    *("away", "returned", "offered_rematch"),
)

# All that a seat can say, each with its words.
PHRASES = {
    "hello": "Hello!",
    "good_luck": "Good luck!",
    "nice_hand": "Nice hand!",
    "well_played": "Well played!",
    "oops": "Oops!",
    "one_moment": "One moment, please.",
    "thanks": "Thank you!",
    "good_game": "Good game!",
    "goodbye": "I have to go. Goodbye!",
}


def event_for(event: Event, viewer: int | None) -> Event:
    """The event as a seat, or a spectator (None), may see it."""
    if event.hands is not None:
        # Not by index, where -1 would be the last seat.
        own = next((hand for seat, hand in enumerate(event.hands) if seat == viewer), None)
        return Event(event.seq, event.type, event.seat, own, deal_number=event.deal_number)
    if event.type == "discarded" and viewer != event.seat:
        return Event(event.seq, event.type, event.seat)
    return event
