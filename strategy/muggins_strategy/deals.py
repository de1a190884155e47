"""A finished game's events, gathered into deals."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from muggins_engine import Card, Event

from .positions import Cards


@dataclass
class Deal:
    """The cards of one deal, by seat, as far as it got."""

    number: int
    dealer: int
    hands: tuple[Cards, ...]
    from_deck: Cards
    discards: dict[int, Cards] = field(default_factory=dict)
    starter: Card | None = None
    events: list[Event] = field(default_factory=list)

    def kept(self, seat: int) -> Cards:
        return tuple(card for card in self.hands[seat] if card not in self.discards[seat])

    def as_json(self) -> dict[str, Any]:
        thrown = (card for cards in self.discards.values() for card in cards)
        return {
            "dealer": self.dealer,
            "hands": self.hands,
            "discards": [self.discards.get(seat, ()) for seat in range(len(self.hands))],
            "crib": [*self.from_deck, *thrown],
            "starter": self.starter,
        }


def deals_in(log: Iterable[Event]) -> list[Deal]:
    deals: list[Deal] = []
    for event in log:
        if event.seat is not None and event.hands:
            deals.append(Deal(len(deals) + 1, event.seat, event.hands, event.crib or ()))
        elif deals:
            deals[-1].events.append(event)
            if event.type == "discarded" and event.seat is not None:
                deals[-1].discards[event.seat] = event.cards or ()
            elif event.type == "starter" and event.cards:
                deals[-1].starter = event.cards[0]
    return deals
