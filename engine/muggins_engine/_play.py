"""The play: cards laid in turn towards 31."""

from ._actions import Go, Play
from ._cards import VALUE, Card
from ._deal import check_held
from ._errors import IllegalMove
from ._events import Event
from ._scoring import MAX_COUNT, Combination, play_combinations
from ._show import start_show
from ._state import PLAYING, State, with_item, without
from ._step import Step


def cards_that_fit(state: State, seat: int) -> tuple[Card, ...]:
    room = MAX_COUNT - state.count
    hand = state.hands[seat]
    return hand if room >= 10 else tuple([card for card in hand if VALUE[card] <= room])


def play(step: Step, seat: int, action: Play) -> None:
    state, card = step.state, action.card
    check_held(card, state.hands[seat])
    count = state.count + VALUE[card]
    if count > MAX_COUNT:
        fitting = cards_that_fit(state, seat)
        instead = f"you can play {' or '.join(fitting)}" if fitting else "say go"
        raise IllegalMove("over_31", f"{card} would make the count {count}; {instead}")
    state.hands = with_item(state.hands, seat, without(state.hands[seat], card))
    state.played = with_item(state.played, seat, (*state.played[seat], card))
    state.pile, state.count, state.last_player = (*state.pile, card), count, seat
    step.emit(Event(step.next_seq, "played", seat, (card,), count))
    if scored := play_combinations(state.pile, count):
        step.peg(seat, "play", scored)
    if not step.finished:
        _pass_turn(step, seat)


def go(step: Step, seat: int, action: Go) -> None:
    state = step.state
    if fitting := cards_that_fit(state, seat):
        raise IllegalMove(
            "must_play", f"You can't say go while you can play {' or '.join(fitting)}"
        )
    state.said_go += (seat,)
    step.emit(Event(step.next_seq, "go", seat))
    _pass_turn(step, seat)


def _pass_turn(step: Step, just_acted: int) -> None:
    state = step.state
    if state.count < MAX_COUNT:
        for seat in state.clockwise_from(just_acted):
            if _is_still_in(state, seat):
                step.ask(PLAYING, seat)
                return
        source = "go" if any(state.hands) else "last_card"
        step.peg(state.last_player, source, (Combination(source, state.pile[-1:], 1),))
    if not step.finished:
        _reset(step)


def _is_still_in(state: State, seat: int) -> bool:
    if not state.hands[seat] or seat in state.said_go:
        return False
    # The seat that laid the latest card never says go.
    return seat != state.last_player or bool(cards_that_fit(state, seat))


def _reset(step: Step) -> None:
    state = step.state
    state.pile, state.count, state.said_go = (), 0, ()
    for seat in state.clockwise_from(state.last_player):
        if state.hands[seat]:
            step.emit(Event(step.next_seq, "reset"))
            step.ask(PLAYING, seat)
            return
    start_show(step)
