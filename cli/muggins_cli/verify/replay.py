"""Playing a record's moves through the engine, which must make the same events and result."""

from collections.abc import Sequence
from itertools import pairwise

import muggins_engine as engine
from muggins_client import Event, Result, Update
from muggins_engine import Game

from . import differences
from .discards import Discards, possible_discards
from .findings import Mismatch, Uncheckable
from .moves import Moves, Outcome
from .opening import opening
from .sitters import Sitters

_KNOWN_TYPES = {
    *engine.SEAT_CHANGES,
    *("joined", "cut_for_deal", "dealt", "discarded", "starter", "played", "go", "reset"),
    *("scored", "shown", "claimed", "passed", "missed", "timed_out", "finished", "rematch"),
    "said",
}


class _EventMismatch(Mismatch):
    def __init__(self, deal: int, seq: int, reason: Mismatch) -> None:
        place = f"deal {deal}" if deal else "before the first deal"
        super().__init__(f"{place}, event {seq}: {reason}")
        self.seq = seq


def replay(record: Update, result: Result, sitters: Sitters) -> Game:
    """The finished game. Raises Mismatch at the first difference."""
    game = _Replay(record, result, sitters).run()
    if difference := next(differences.in_table(record.game, game), None):
        raise Mismatch(f"the table after event {record.game.seq}: {difference}")
    return game


def _is_known(event: Event) -> bool:
    """A later service may add types, which can be passed over unless they bear on the game."""
    if event.type in _KNOWN_TYPES:
        return True
    if event.cards or event.combinations or event.points or event.score:
        what = "cards" if event.cards else "points"
        raise Uncheckable(f"event {event.seq} has {what}, and an unknown type {event.type!r}")
    return False


class _Replay:
    def __init__(self, record: Update, result: Result, sitters: Sitters) -> None:
        self._record, self._result, self._sitters = record, result, sitters
        self._events = list(filter(_is_known, record.events))
        self._moves = Moves(record, result, sitters)
        self._viewer = record.game.you.seat if record.game.you else None

    def run(self) -> Game:
        dealt = [index + 1 for index, event in enumerate(self._events) if event.type == "dealt"]
        ends = [*dealt, len(self._events)]
        position = self._follow(opening(self._record, self._result), range(ends[0]), ())
        for start, end in pairwise(ends):
            position = self._follow_deal(position, range(start, end))
        game, due = position
        if due:
            raise Mismatch(f"the record ends, but should go on: {self._say(due[0], game)}")
        return game

    def _follow_deal(self, position: Outcome, indexes: range) -> Outcome:
        failures = []
        for discards in possible_discards(position[0], self._events[indexes.start : indexes.stop]):
            try:
                return self._follow(position, indexes, discards)
            except _EventMismatch as failure:
                failures.append(failure)
        # An earlier failure only shows that the guess was wrong.
        raise max(failures, key=lambda failure: failure.seq)

    def _follow(self, position: Outcome, indexes: range, discards: Discards) -> Outcome:
        """A position is the game, and those of its events that the record has yet to match."""
        game, due = position
        deal = sum(event.type == "dealt" for event in self._events[: indexes.start])
        for index in indexes:
            event = self._events[index]
            try:
                if event.seat not in (None, *range(game.players)):
                    raise Mismatch(f"there is no seat {event.seat}")
                if not due:
                    game, due = self._closest(self._moves.behind(event, game, discards), index)
                self._compare(event, due[0], game)
            except Mismatch as reason:
                raise _EventMismatch(deal + (event.type == "dealt"), event.seq, reason) from None
            due = due[1:]
        return game, due

    def _closest(self, outcomes: Sequence[Outcome], index: int) -> Outcome:
        """The one that the record follows furthest, and then departs from least."""

        def likeness(outcome: Outcome) -> tuple[int, float]:
            for matched, (due, event) in enumerate(
                zip(outcome[1], self._events[index:], strict=False)
            ):
                if not differences.is_alike(event, due):
                    return matched, -1
                if wrong := differences.in_event(event, engine.event_for(due, self._viewer)):
                    return matched, 1 / len(wrong)
            return len(outcome[1]), 0

        return max(outcomes, key=likeness) if len(outcomes) > 1 else outcomes[0]

    def _compare(self, event: Event, due: engine.Event, game: Game) -> None:
        if not differences.is_alike(event, due):
            deed = differences.deed(event, self._sitters.names(event.seq))
            raise Mismatch(f"{deed}, but it should be: {self._say(due, game, event.seq)}")
        if wrong := differences.in_event(event, engine.event_for(due, self._viewer)):
            who = "" if due.seat is None else self._sitters.name(due.seat, event.seq)
            raise Mismatch(f"in {differences.subject(due, who)}, {'; '.join(wrong)}")
        if due.type == "finished" and (wrong := [*differences.in_result(self._result, game)]):
            raise Mismatch(f"in the result, {'; '.join(wrong)}")

    def _say(self, due: engine.Event, game: Game, seq: int | None = None) -> str:
        return engine.say(due, game, self._sitters.names(seq or due.seq)).removesuffix(".")
