"""The points that seats left in the show."""

from collections.abc import Iterator

from muggins_engine import Combination, Event, Rules, score_hand, total

from .deals import Deal
from .decisions import Decision
from .groups import SCORES
from .lookups import lookups_for
from .positions import Cards
from .ranks import key_of
from .reasons.counts import why_missed
from .sight import RANK, by_rank
from .stakes import MOST_NEEDED
from .variants import variant_of


class Count:
    """Follows the show, and charges each seat for the points that it could see and left."""

    def __init__(self, deal: Deal, rules: Rules, scores: list[int]) -> None:
        """The caller keeps `scores` up to date."""
        self._deal, self._rules, self._scores = deal, rules, scores
        self._shown: Cards = ()
        self._left: list[Combination] = []
        self._counter, self._is_crib = 0, False
        # The seats whose turn at these cards has yet to end, unless the clock ended it.
        self._to_judge: list[int] = []

    def follow(self, event: Event) -> Iterator[Decision]:
        seat = event.seat or 0
        if event.type == "shown":
            self._turn_up(event, seat)
        elif event.type == "timed_out" and seat in self._to_judge:
            self._to_judge.remove(seat)
        elif event.type in ("scored", "passed") and self._shown:
            for found in event.combinations or ():
                self._take(found)
            # A seat that counts enough to win has no use for the rest.
            if event.score != self._rules.target:
                yield from self._charge(event, seat)
        elif event.type == "missed":
            # The last seat to pass has no event of its own.
            for caller in self._to_judge.copy():
                yield from self._charge(event, caller)

    def _take(self, found: Combination) -> None:
        for index, each in enumerate(self._left):
            # Four cards of a five-card flush leave its fifth point.
            if each.kind == found.kind and (each.cards == found.cards or each.kind == "flush"):
                rest = each._replace(points=each.points - found.points)
                self._left[index : index + 1] = [rest] if rest.points > 0 else []
                return

    def _turn_up(self, event: Event, counter: int) -> None:
        assert event.cards is not None
        self._is_crib = is_crib = event.source == "crib"
        self._shown, players = event.cards, len(self._deal.hands)
        # A transcript's event says what is sure to be there.
        if (there := event.combinations) is None:
            assert self._deal.starter is not None
            there = score_hand(event.cards, self._deal.starter, crib=is_crib, rules=self._rules)
        self._left = [*there]
        callers = range(players if self._rules.muggins else 0)
        sides = variant_of(self._rules, players).sides
        self._to_judge = [counter, *(seat for seat in callers if (seat - counter) % sides)]
        self._counter = counter

    def _charge(self, event: Event, seat: int) -> Iterator[Decision]:
        if seat not in self._to_judge or not self._left:
            return
        self._to_judge.remove(seat)
        deal, missed = self._deal, tuple(self._left)
        action = "claim" if seat == self._counter else "muggins"
        yield Decision(
            event.seq,
            seat,
            action,
            deal.number,
            deal.dealer,
            tuple(self._scores),
            hand=self._shown,
            chosen=(),
            best=tuple(dict.fromkeys(card for each in missed for card in each.cards)),
            cost=total(missed),
            stake=0,
            reason=why_missed(action, self._rules.crib_name if self._is_crib else "hand", missed),
            win_chance=self._win_chance(seat, 0),
            best_win_chance=self._win_chance(seat, total(missed)),
            starter=deal.starter,
            missed=missed,
            unsuited=deal.stand_ins.keys(),
        )

    def _win_chance(self, seat: int, more: int) -> float | None:
        """With so many more points, if the rest of the show is counted in full."""
        deal, rules = self._deal, self._rules
        lookups = lookups_for(variant_of(rules, len(deal.hands)))
        if lookups.chances is None or deal.starter is None or not self._scores:
            return None
        if not all(map(deal.is_kept_known, range(2))) or not deal.is_known(deal.hands[seat]):
            return None
        scores = [score + MOST_NEEDED - rules.target for score in self._scores]
        scores[seat] += more
        if max(scores) >= MOST_NEEDED:
            return float(scores[seat] >= MOST_NEEDED)
        if self._counter != deal.dealer:
            scores[deal.dealer] += total(score_hand(deal.kept(deal.dealer), deal.starter))
        dealer = scores[deal.dealer]
        by_crib = lookups.chances.by_score[0, scores[1 - deal.dealer], dealer : dealer + SCORES]
        leader_wins = by_crib[0]
        if not self._is_crib:
            known = (
                int(seat == deal.dealer),
                key_of(by_rank(deal.discards[seat])),
                RANK[deal.starter],
            )
            leader_wins = by_crib @ lookups.company.spreads[known]
        return min(max(float(1 - leader_wins if seat == deal.dealer else leader_wins), 0.0), 1.0)
