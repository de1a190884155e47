"""Working out the table after each event, from the events alone."""

from collections.abc import Sequence
from typing import NamedTuple

from muggins_engine import Card, Event
from muggins_strategy.deals import deals_in

from ..common import Json
from ..common.cpu import paced
from ..games.pegs import Pegs
from ..games.table import Logged, Table
from ..games.views import event_json

Cards = tuple[Card, ...]


class _Cards(NamedTuple):
    hands: tuple[Cards, ...]
    played: tuple[Cards, ...]
    crib: Cards = ()
    starter: Card | None = None
    pile: Cards = ()
    count: int = 0  # type: ignore[assignment]
    deal_number: int = 0
    dealer: int | None = None

    def after(self, event: Event) -> "_Cards":
        cards = event.cards or ()
        match event.type:
            case "dealt":
                hands, nothing = event.hands or (), ((),) * len(self.hands)
                dealt = _Cards(hands, nothing, event.crib or ())
                return dealt._replace(deal_number=self.deal_number + 1, dealer=event.seat)
            case "discarded":
                return self._replace(hands=self._hands_without(cards), crib=self.crib + cards)
            case "starter":
                return self._replace(starter=cards[0])
            case "played":
                played = tuple(
                    x + cards if n == event.seat else x for n, x in enumerate(self.played)
                )
                laid = self._replace(hands=self._hands_without(cards), played=played)
                return laid._replace(pile=self.pile + cards, count=event.count or 0)
            case "reset" | "shown":
                return self._replace(pile=(), count=0)
        return self

    def _hands_without(self, cards: Cards) -> tuple[Cards, ...]:
        return tuple(tuple(card for card in hand if card not in cards) for hand in self.hands)


def steps_json(table: Table, log: Sequence[Logged]) -> list[Json]:
    nothing = ((),) * len(table.seats)
    cards, pegs, steps = _Cards(nothing, nothing), Pegs.at_start(table), []
    for at, event in paced(log):
        cards, pegs = cards.after(event), pegs.after(event)
        steps.append({"event": event_json(at, event, table), **cards._asdict(), **pegs._asdict()})
    return steps


def deals_json(log: Sequence[Logged]) -> list[Json]:
    return [deal.as_json() for deal in deals_in(event for _, event in log)]
