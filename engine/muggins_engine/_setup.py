"""Starting a game from a chosen position."""

from dataclasses import dataclass

from ._cards import Card, check_cards
from ._errors import InvalidSetup
from ._rules import DealShape, Rules, side_count


@dataclass(frozen=True, slots=True)
class StackedDeal:
    """One deal's cards: hands by seat, the starter, and what the deck gives to the crib."""

    hands: tuple[tuple[Card, ...], ...]
    starter: Card
    crib: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        # A game keeps its later deals, so it must not share a caller's lists.
        object.__setattr__(self, "hands", tuple(map(tuple, self.hands)))
        object.__setattr__(self, "crib", tuple(self.crib))


@dataclass(frozen=True, slots=True)
class Setup:
    """The first `dealer` (which skips the cut), `scores` by side, and the first `deals`."""

    dealer: int | None = None
    scores: tuple[int, ...] | None = None
    deals: tuple[StackedDeal, ...] = ()


def check_setup(setup: Setup, rules: Rules, players: int) -> None:
    if setup.dealer is not None and not 0 <= setup.dealer < players:
        raise InvalidSetup("dealer", f"must be a seat from 0 to {players - 1}")
    if setup.scores is not None:
        if len(setup.scores) != side_count(players):
            raise InvalidSetup("scores", f"give one score a side: {side_count(players)} in all")
        if not all(0 <= score < rules.target for score in setup.scores):
            raise InvalidSetup("scores", f"each must be from 0 to {rules.target - 1}")
    for index, deal in enumerate(setup.deals):
        _check_deal(f"deals.{index}", deal, rules.deal_shape(players), players)


def _check_deal(field: str, deal: StackedDeal, shape: DealShape, players: int) -> None:
    if [len(hand) for hand in deal.hands] != [shape.hand] * players:
        raise InvalidSetup(f"{field}.hands", f"give {players} hands of {shape.hand} cards")
    if len(deal.crib) != shape.to_crib:
        raise InvalidSetup(
            f"{field}.crib", f"the deck gives the crib {shape.to_crib} cards in this game"
        )
    try:
        check_cards((*(card for hand in deal.hands for card in hand), *deal.crib, deal.starter))
    except ValueError as error:
        raise InvalidSetup(field, str(error)) from None
