"""A game's events and scores, from its deals' cards and from what was counted."""

from collections.abc import Sequence
from typing import Any

from .._cards import Card, count_of, in_order
from .._events import Event
from .._scoring import (
    MAX_COUNT,
    Combination,
    hand_combinations,
    play_combinations,
    shortest_flush,
    total,
)
from .._state import with_item
from .cards import Cards
from .hands import KEPT
from .headers import Players
from .lines import Line
from .model import UNKNOWN, Note
from .play import CARD, GO
from .show import CRIB, Turn, certain, left_after, possible_counts, read_show, without


class Scorer:
    """Follows the deals in turn. `scores` is None while something that scored is not known."""

    def __init__(self, players: Players, seq: int) -> None:
        self._players, self._seq, self._target = players, seq, players.rules.target
        self.scores: tuple[int, ...] | None = None
        self.winner: int | None = None
        self.notes: list[Note] = []
        self._events: list[Event] = []

    def follow(
        self, cards: Cards, lines: dict[str, Line], dealer: int, number: int, *, is_conceded: bool
    ) -> tuple[Event, ...]:
        """If it `is_conceded`, the game ended where the deal's lines do."""
        self._events, self._cards = [], cards
        self._emit(
            "dealt", dealer, deal_number=number, hands=tuple(cards.hands), crib=cards.from_deck
        )
        for seat, thrown in cards.discards.items():
            self._emit("discarded", seat, seat in cards.late, cards=thrown)
        if cards.starter:
            is_late, cutter = "*" in lines["starter"].rest, (dealer + 1) % len(cards.hands)
            self._emit("starter", cutter, is_late, cards=(cards.starter,), position=cards.position)
            if cards.stand_ins.get(cards.starter, cards.starter)[0] == "J":
                self._peg(dealer, "heels", [Combination("heels", (cards.starter,), 2)])
        elif cards.steps or not is_conceded:
            self.scores = None
        is_played_out = self._play(lines["play"]) if cards.steps else False
        counts = read_show(lines["show"], self._players, dealer) if "show" in lines else {}
        if not (is_played_out or self.winner is not None or (is_conceded and not counts)):
            self.scores = None
        if is_played_out or counts or not is_conceded:
            self._show(lines.get("show"), counts, dealer, is_conceded)
        return tuple(self._events)

    def goes_on(self, line: Line) -> None:
        """Something more is written, so a win by these cards was none on the board."""
        if self.winner is not None:
            name = self._players.names[self.winner]
            text = f"By these cards {name} has reached {self._target}, but the game goes on."
            self.notes.append(Note(line.number, "score", text))
            self.winner = self.scores = None

    def _emit(self, kind: str, seat: int | None = None, is_late: bool = False, **more: Any) -> None:
        if is_late:
            self._emit("timed_out", seat)
        self._seq += 1
        self._events.append(Event(self._seq, kind, seat, **more))

    def _peg(
        self, seat: int, source: str, found: Sequence[Combination], turn: Turn | None = None
    ) -> None:
        side, points, score = (
            seat % self._players.sides,
            turn.points if turn else total(found),
            None,
        )
        if self.scores:
            score = min(self.scores[side] + points, self._target)
            self.scores = with_item(self.scores, side, score)
            self.winner = side if score == self._target else None
        scored = {"source": source, "combinations": tuple(found), "points": points, "score": score}
        self._emit("scored", seat, bool(turn and turn.is_late), **scored)

    def _play(self, line: Line) -> bool:
        """Whether every card was laid."""
        cards, left = self._cards, KEPT * len(self._cards.hands)
        pile: tuple[Card, ...] = ()
        for kind, seat, index, is_late in cards.steps:
            if kind == CARD:
                self.goes_on(line)
                pile, left = (*pile, cards.hands[seat][index]), left - 1
                self._emit("played", seat, is_late, cards=pile[-1:], count=count_of(pile))
                scored = play_combinations(pile, count_of(pile))
                if found := certain(scored, pile[-1], cards.stand_ins):
                    self._peg(seat, "play", found)
            elif self.winner is None and kind == GO:
                self._emit("go", seat, is_late)
            elif self.winner is None:
                if count_of(pile) < MAX_COUNT:
                    source = "go" if left else "last_card"
                    self._peg(seat, source, [Combination(source, pile[-1:], 1)])
                if left and self.winner is None:
                    self._emit("reset")
                pile = ()
        return not left

    def _show(
        self, line: Line | None, counts: dict[int, list[Turn]], dealer: int, is_conceded: bool
    ) -> None:
        seats = len(self._cards.hands)
        order = [*((dealer + step) % seats for step in range(1, seats + 1)), CRIB]
        for place, whose in enumerate(order):
            seat, source = (dealer, "crib") if whose == CRIB else (whose, "hand")
            is_last = is_conceded and counts.keys().isdisjoint(order[place + 1 :])
            if line and whose in counts:
                self.goes_on(line)
                with line.reading():
                    self._count(line, whose, source, counts[whose], is_last)
            elif self.winner is not None or is_last:
                continue
            elif (there := self._turn_up(whose, seat, source)) is None:
                self.scores = None
            else:
                self._peg(seat, source, there)

    def _on_show(self, whose: int) -> tuple[Card, ...] | None:
        """With the starter last. None unless the rank of each is known."""
        cards = self._cards
        if whose == CRIB:
            four = (*cards.from_deck, *(x for thrown in cards.discards.values() for x in thrown))
        else:
            four = tuple(x for x in cards.hands[whose] if x not in cards.discards.get(whose, ()))
        is_known = len(four) == KEPT and UNKNOWN not in map(cards.stand_ins.get, four)
        return (*in_order(four), cards.starter) if is_known and cards.starter else None

    def _turn_up(self, whose: int, seat: int, source: str) -> list[Combination] | None:
        """What is sure to be there. The event says so, since stand-ins may seem to have more."""
        if (five := self._on_show(whose)) is None:
            self._emit("shown", seat, source=source, cards=(), combinations=())
            return None
        flush = shortest_flush(self._players.rules, crib=whose == CRIB)
        there = certain(
            hand_combinations(five[:-1], five[-1], flush), five[-1], self._cards.stand_ins
        )
        self._emit("shown", seat, source=source, cards=five[:-1], combinations=tuple(there))
        return there

    def _count(self, line: Line, whose: int, source: str, turns: list[Turn], is_last: bool) -> None:
        counter, stand_ins = turns[0].seat, self._cards.stand_ins
        there = self._turn_up(whose, counter, source)
        five = [stand_ins.get(card, card) for card in self._on_show(whose) or ()]
        taken = 0
        for turn in turns:
            taken += turn.points
            self.goes_on(line)
            left = [] if there is None else left_after(turn, there, stand_ins)
            found = without(there or (), left)
            if there is None and turn is turns[0] and taken not in possible_counts(None):
                text = f"{self._players.names[turn.seat]} counted {taken}, which no hand is worth."
                self.notes.append(Note(line.number, "miscount", text))
            elif there is not None and turn.points != total(found):
                if turn.points < total(there) or taken not in possible_counts(five):
                    self._note_miscount(line, turn, turn is turns[0] and source, total(there))
            elif left and turn is turns[0] and turn.left is None:
                self._note_miscount(line, turn, source, total(there or ()))
            if turn.points or turn is turns[0]:
                self._peg(turn.seat, source if turn is turns[0] else "muggins", found, turn)
            else:
                self._emit("passed", turn.seat, turn.is_late)
            there = None if there is None else left
        opponents = len(self._cards.hands) - len(self._cards.hands) // self._players.sides
        awaits_a_call = is_last and self._players.rules.muggins and len(turns) <= opponents
        if there and self.winner is None and not awaits_a_call:
            self._emit(
                "missed", counter, source=source, combinations=tuple(there), points=total(there)
            )

    def _note_miscount(self, line: Line, turn: Turn, source: str | bool, worth: int) -> None:
        name, rules = self._players.names[turn.seat], self._players.rules
        what = f"the {rules.crib_name}" if source == "crib" else "a hand"
        text = f"{name} took {turn.points} for muggins, where {worth} were left."
        if source:
            text = f"{name} counted {turn.points} for {what} that is worth {worth}."
        self.notes.append(Note(line.number, "miscount", text))
