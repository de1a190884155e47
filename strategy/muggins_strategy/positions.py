"""What a seat knows when it discards or plays: from its view, or described by someone asking.

A seat's `place` is its turn in the deal: 0 leads, and the last place deals.
"""

from typing import NamedTuple

from muggins_engine import Card, Rules, View

from .variants import Variant, variant_of

Cards = tuple[Card, ...]


class Needs(NamedTuple):
    """The points that the seat's side needs to win, and the next side does."""

    mine: int
    theirs: int


class Seating(NamedTuple):
    rules: Rules
    players: int
    place: int
    # None to play for points alone.
    needs: Needs | None
    suited: bool = True

    @property
    def variant(self) -> Variant:
        return variant_of(self.rules, self.players)

    @property
    def owns_crib(self) -> bool:
        return self.variant.crib_share(self.place) > 0


class DiscardPosition(NamedTuple):
    seating: Seating
    hand: Cards


class PlayPosition(NamedTuple):
    seating: Seating
    hand: Cards
    discards: Cards
    starter: Card | None
    # By place, each in order.
    played: tuple[Cards, ...]
    pile: Cards

    @property
    def seen(self) -> list[Card]:
        """The cards that no other seat can still hold."""
        laid = [card for cards in self.played for card in cards]
        return [*self.hand, *self.discards, *laid, *filter(None, [self.starter])]

    def played_with(self, card: Card) -> tuple[Cards, ...]:
        """`played`, once the seat has laid this card too."""
        me = self.seating.place
        return (*self.played[:me], (*self.played[me], card), *self.played[me + 1 :])


def seating_at(rules: Rules, players: int, seat: int, dealer: int, scores: list[int]) -> Seating:
    """`scores` is empty if they are not known."""
    place = (seat - dealer - 1) % players
    if not scores or max(scores) >= rules.target:
        return Seating(rules, players, place, None)
    mine, theirs = (rules.target - scores[each % len(scores)] for each in (seat, seat + 1))
    return Seating(rules, players, place, Needs(mine, theirs))


def discard_position(view: View) -> DiscardPosition:
    assert view.you is not None
    return DiscardPosition(_seating(view), view.you.hand)


def play_position(view: View) -> PlayPosition:
    assert view.you is not None
    assert view.dealer is not None
    in_turn = view.seats[view.dealer + 1 :] + view.seats[: view.dealer + 1]
    played = tuple([seat.played for seat in in_turn])
    you = view.you
    return PlayPosition(_seating(view), you.hand, you.discards, view.starter, played, view.pile)


def _seating(view: View) -> Seating:
    assert view.you is not None
    assert view.dealer is not None
    scores = [side.score for side in view.sides]
    return seating_at(view.rules, len(view.seats), view.you.seat, view.dealer, scores)
