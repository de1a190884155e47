"""The show: each hand and then the crib is counted, and opponents may call muggins."""

from ._actions import ClaimAll, Done, Group
from ._cards import in_order
from ._claims import Tally
from ._deal import deal
from ._events import Event
from ._scoring import Combination, shortest_flush, total
from ._state import Cards, Phase, State
from ._step import Step


def start_show(step: Step) -> None:
    _turn_up(step, step.state.left_of(step.state.dealer), "hand")


def cards_on_show(state: State) -> Cards:
    # Sorted, so that the order of a crib doesn't tell who threw what.
    return in_order(state.crib if state.source == "crib" else state.played[state.counter])


def claim(step: Step, seat: int, action: Group) -> None:
    earned = _tally(step.state).earnings(action.cards, action.kind)
    _take(step.state, earned)
    _report(step, "claimed", seat, _source(step.state), earned)


def done(step: Step, seat: int, action: Done) -> None:
    state = step.state
    _end_turn(step, seat, _tally(state).unclaimed(), open_to_muggins=state.rules.muggins)


def claim_all(step: Step, seat: int, action: ClaimAll) -> None:
    state = step.state
    _take(state, _tally(state).unclaimed())
    # A later opponent still gets its turn, but nobody is asked to check an automatic count.
    _end_turn(step, seat, (), open_to_muggins=state.phase is Phase.MUGGINS)


def _turn_up(step: Step, seat: int, source: str) -> None:
    state = step.state
    state.counter, state.source, state.claimed = seat, source, ()
    step.emit(Event(step.next_seq, "shown", seat, cards_on_show(state), source=source))
    step.ask(Phase.COUNT, seat)


def _tally(state: State) -> Tally:
    assert state.starter is not None
    flush = shortest_flush(state.rules, crib=state.source == "crib")
    return Tally(cards_on_show(state), state.starter, flush, state.claimed)


def _source(state: State) -> str:
    return "muggins" if state.phase is Phase.MUGGINS else state.source


def _take(state: State, earned: tuple[Combination, ...]) -> None:
    state.claimed += earned
    state.found += earned


def _report(step: Step, type_: str, seat: int, source: str, what: tuple[Combination, ...]) -> None:
    step.emit(
        Event(step.next_seq, type_, seat, source=source, combinations=what, points=total(what))
    )


def _end_turn(
    step: Step, seat: int, missed: tuple[Combination, ...], *, open_to_muggins: bool
) -> None:
    state = step.state
    found, state.found = state.found, ()
    pegs = bool(found) or state.phase is Phase.COUNT
    if pegs:
        step.peg(seat, _source(state), found)
        if step.finished:
            return

    caller = _next_caller(state, seat) if open_to_muggins else None
    if caller is not None:
        if not pegs:
            # Without an event the turn would move while `seq` stood still, and wake nobody.
            step.emit(Event(step.next_seq, "passed", seat))
        step.ask(Phase.MUGGINS, caller)
        return

    if missed:
        _report(step, "missed", state.counter, state.source, missed)
    if state.source == "crib":
        deal(step, state.left_of(state.dealer))
    elif state.counter == state.dealer:
        _turn_up(step, state.dealer, "crib")
    else:
        _turn_up(step, state.left_of(state.counter), "hand")


def _next_caller(state: State, after: int) -> int | None:
    for seat in state.clockwise_from(after):
        if seat == state.counter:
            break
        if state.side_of(seat) != state.side_of(state.counter):
            return seat
    return None
