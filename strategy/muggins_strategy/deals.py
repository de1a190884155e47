"""A finished game's events, gathered into deals."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from muggins_engine import Card, Event, TranscriptDeal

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
    # From a transcript: the cards that were not written whole, each with what was.
    stand_ins: Mapping[Card, str] = field(default_factory=dict)

    def is_known(self, cards: Iterable[Card]) -> bool:
        """Whether the rank of each is."""
        return all(self.stand_ins.get(card) != "?" for card in cards)

    def is_suited(self, cards: Iterable[Card]) -> bool:
        return not self.stand_ins or self.stand_ins.keys().isdisjoint(cards)

    def is_kept_known(self, seat: int) -> bool:
        return seat in self.discards and self.is_known(self.kept(seat))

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


def written_deal(written: TranscriptDeal) -> Deal:
    (deal,) = deals_in(written.events)
    deal.number, deal.stand_ins = written.number, written.stand_ins
    return deal
