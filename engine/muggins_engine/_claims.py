"""Counting by hand: what a group of cards earns."""

from collections.abc import Sequence
from typing import NamedTuple

from ._cards import RANK, Card, count_of, in_order
from ._errors import IllegalMove
from ._scoring import Combination, hand_combinations, is_run, total


class Tally(NamedTuple):
    """A hand or crib that is being counted, and what has been claimed in it."""

    cards: tuple[Card, ...]
    starter: Card
    shortest_flush: int
    claimed: tuple[Combination, ...] = ()

    def unclaimed(self) -> tuple[Combination, ...]:
        scoring = self._combinations()
        return self._still_to_pay(scoring) if self.claimed else scoring

    def earnings(self, cards: Sequence[Card], kind: str | None) -> tuple[Combination, ...]:
        """What a claim of `cards` pays. Raises IllegalMove if that is nothing."""
        showing = (*self.cards, self.starter)
        for card in cards:
            if card not in showing:
                raise IllegalMove(
                    "card_not_held", f"{card} is not on show; choose from {' '.join(showing)}"
                )
        group = frozenset(cards)
        formed = [each for each in self._formed_by(group) if kind in (None, each.kind)]
        if earned := self._still_to_pay(formed):
            return earned

        named = " ".join(in_order(group))
        if formed:
            raise IllegalMove(
                "already_claimed", f"{named} has been counted; find another group, or be done"
            )
        if kind in (None, "run") and self._is_inside_longer_run(group):
            raise IllegalMove(
                "run_not_longest", f"{named} is part of a longer run; claim the whole run"
            )
        raise IllegalMove("no_score", self._why_no_score(group, named, kind))

    def _combinations(self) -> tuple[Combination, ...]:
        return hand_combinations(self.cards, self.starter, self.shortest_flush)

    def _formed_by(self, group: frozenset[Card]) -> list[Combination]:
        scoring = self._combinations()
        inside = [each for each in scoring if group.issuperset(each.cards)]
        ranks = {RANK[card] for card in group}
        is_whole_run = any(each.kind == "run" and each.points == len(ranks) for each in inside)

        def forms(combination: Combination) -> bool:
            if combination.kind == "pair":
                return len(ranks) == 1 or is_whole_run
            if combination.kind == "run":
                return is_whole_run
            if combination.kind == "nobs":
                return group <= {*combination.cards, self.starter}
            return len(group) == len(combination.cards)

        formed = list(filter(forms, inside))
        # The four held cards of a five-card flush can be claimed without the starter.
        flush_of_five = any(each.kind == "flush" and each.points == 5 for each in scoring)
        if flush_of_five and self.shortest_flush == 4 and group == set(self.cards):
            formed.append(Combination("flush", in_order(group), 4))
        return formed

    def _still_to_pay(self, formed: Sequence[Combination]) -> tuple[Combination, ...]:
        flush_paid = total(each for each in self.claimed if each.kind == "flush")
        owed = []
        for combination in formed:
            if combination.kind == "flush":
                if combination.points > flush_paid:
                    owed.append(combination._replace(points=combination.points - flush_paid))
            elif combination not in self.claimed:
                owed.append(combination)
        return tuple(owed)

    def _is_inside_longer_run(self, group: frozenset[Card]) -> bool:
        ranks = sorted({RANK[card] for card in group})
        present = {RANK[card] for card in (*self.cards, self.starter)}
        return is_run(ranks) and (ranks[0] - 1 in present or ranks[-1] + 1 in present)

    def _why_no_score(self, group: frozenset[Card], named: str, kind: str | None) -> str:
        """Speaks of the group alone, so as to give nothing else in the hand away."""
        if kind in (None, "flush") and len(group) == 4 and len({card[1] for card in group}) == 1:
            if self.shortest_flush == 5:
                return f"{named} is not a flush here: a crib flush needs all five cards"
            return f"{named} is not a flush: the starter never makes the fourth card"
        if kind == "fifteen":
            return f"{named} adds up to {count_of(group)}, not 15"
        if kind:
            return f"{named} makes no {kind}; claim exactly the cards that score together"
        return (
            f"{named} adds up to {count_of(group)} and is no pair, run, flush or nobs; "
            "claim exactly the cards that score together"
        )
