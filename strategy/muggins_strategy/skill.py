"""Skill: what a seat's decisions cost against the best, judged on what it could see."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from muggins_engine import Combination, Event, Rules, count_of, rank_of, score_hand, total, value_of

from .deals import Deal
from .discarding import rank_discards
from .pegging import rank_plays
from .positions import Cards, DiscardPosition, PlayPosition, Seating, seating_at
from .ranks import MAX_COUNT

_NO_EVIDENCE = 50


class Decision(NamedTuple):
    """`cost` is in points. For points left uncounted, `best` is the cards that made them."""

    seq: int
    seat: int
    action: str
    hand: Cards
    chosen: Cards
    best: Cards
    cost: float
    # What choosing at random would have cost.
    stake: float


def rate_skill(decisions: Sequence[Decision]) -> int:
    """100 for the best choice every time, and 0 for doing no better than chance."""
    stakes = sum(decision.stake for decision in decisions)
    if stakes == 0:
        return _NO_EVIDENCE
    return round(100 * max(1 - sum(decision.cost for decision in decisions) / stakes, 0))


def decisions_in(deal: Deal, rules: Rules, scores: list[int]) -> Iterator[Decision]:
    """Those that were not forced, or made by the clock. Brings `scores` up to the deal's end."""
    players = len(deal.hands)
    played: list[Cards] = [()] * players
    pile: Cards = ()
    late: set[int] = set()
    count = _Count(deal, rules, len(scores))
    for event in deal.events:
        seat = event.seat or 0
        if event.type == "timed_out":
            late.add(seat)
        elif event.type == "reset":
            pile = ()
        elif event.type in ("discarded", "played") and event.cards:
            seating = seating_at(rules, players, seat, deal.dealer, scores)
            if seat in late:
                pass
            elif event.type == "discarded":
                yield _judge_discard(event, DiscardPosition(seating, deal.hands[seat]))
            else:
                yield from _judge_play(event, deal, seating, played, pile)
            if event.type == "played":
                played[seating.place] += event.cards
                pile += event.cards
        elif event.type == "scored":
            scores[seat % len(scores)] = event.score or 0
        if event.type != "timed_out":
            late.discard(seat)
        yield from count.follow(event)


def _judge_discard(event: Event, position: DiscardPosition) -> Decision:
    assert event.seat is not None
    assert event.cards is not None
    choices = rank_discards(position)
    costs = {frozenset(choice.cards): choices[0].value - choice.value for choice in choices}
    cost, stake = costs[frozenset(event.cards)], fmean(costs.values())
    best = choices[0].cards if cost else event.cards
    return Decision(event.seq, event.seat, "discard", position.hand, event.cards, best, cost, stake)


def _judge_play(
    event: Event, deal: Deal, seating: Seating, played: list[Cards], pile: Cards
) -> Iterator[Decision]:
    seat, cards = event.seat, event.cards
    assert seat is not None
    assert cards is not None
    hand = tuple(card for card in deal.kept(seat) if card not in played[seating.place])
    room = MAX_COUNT - count_of(pile)
    if len({rank_of(card) for card in hand if value_of(card) <= room}) < 2:
        return
    position = PlayPosition(seating, hand, deal.discards[seat], deal.starter, tuple(played), pile)
    choices = rank_plays(position)
    costs = {choice.card: choices[0].value - choice.value for choice in choices}
    cost, stake = costs[cards[0]], fmean(costs.values())
    best = (choices[0].card,) if cost else cards
    yield Decision(event.seq, seat, "play", hand, cards, best, cost, stake)


class _Count:
    """Follows the show, and charges each seat for the points that it could see and left."""

    def __init__(self, deal: Deal, rules: Rules, sides: int) -> None:
        self._deal, self._rules, self._sides = deal, rules, sides
        self._shown: Cards = ()
        self._left: list[Combination] = []
        self._counter = self._points_left = 0
        # The seats whose turn at these cards has yet to end, unless the clock ended it.
        self._to_judge: list[int] = []

    def follow(self, event: Event) -> Iterator[Decision]:
        seat = event.seat or 0
        if event.type == "shown":
            self._turn_up(event, seat)
        elif event.type == "timed_out" and seat in self._to_judge:
            self._to_judge.remove(seat)
        elif event.type in ("scored", "passed") and self._shown:
            found = {(each.kind, each.cards) for each in event.combinations or ()}
            self._left = [each for each in self._left if (each.kind, each.cards) not in found]
            self._points_left -= event.points or 0
            # A seat that counts enough to win has no use for the rest.
            if event.score != self._rules.target:
                yield from self._charge(event, seat)
        elif event.type == "missed":
            # The last seat to pass has no event of its own.
            for caller in self._to_judge.copy():
                yield from self._charge(event, caller)

    def _turn_up(self, event: Event, counter: int) -> None:
        assert event.cards is not None
        assert self._deal.starter is not None
        is_crib = event.source == "crib"
        self._shown = event.cards
        self._left = [*score_hand(event.cards, self._deal.starter, crib=is_crib, rules=self._rules)]
        self._points_left = total(self._left)
        callers = range(len(self._deal.hands) if self._rules.muggins else 0)
        self._to_judge = [counter, *(seat for seat in callers if (seat - counter) % self._sides)]
        self._counter = counter

    def _charge(self, event: Event, seat: int) -> Iterator[Decision]:
        if seat in self._to_judge and self._points_left:
            self._to_judge.remove(seat)
            action = "claim" if seat == self._counter else "muggins"
            cards = tuple(dict.fromkeys(card for each in self._left for card in each.cards))
            yield Decision(event.seq, seat, action, self._shown, (), cards, self._points_left, 0)
