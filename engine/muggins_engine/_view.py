"""What one viewer may know of a position, built up from nothing."""

from functools import lru_cache
from typing import NamedTuple

from ._cards import Card
from ._claims import Tally
from ._game import Game, check_seat
from ._play import cards_that_fit
from ._result import Result
from ._rules import Auto, Rules
from ._scoring import Combination, shortest_flush, total
from ._show import cards_on_show
from ._state import COUNTING, PLAYING, Cards, Phase, State


class SeatView(NamedTuple):
    side: int
    cut: Card | None
    cards_left: int
    played: Cards
    said_go: bool


class SideView(NamedTuple):
    score: int
    back_peg: int


class ShowView(NamedTuple):
    """`claimed` is by anyone; `points` is what the seat now acting has found and not pegged."""

    seat: int
    source: str
    cards: Cards
    claimed: tuple[Combination, ...]
    points: int


class OwnView(NamedTuple):
    seat: int
    hand: Cards
    discards: Cards
    actions: tuple[str, ...]
    playable: Cards
    discard_count: int
    auto: Auto


class View(NamedTuple):
    seq: int
    phase: Phase
    rules: Rules
    seats: tuple[SeatView, ...]
    sides: tuple[SideView, ...]
    deal_number: int
    dealer: int | None
    starter: Card | None
    crib_size: int
    count: int  # type: ignore[assignment]
    pile: Cards
    show: ShowView | None
    waiting_on: tuple[int, ...]
    you: OwnView | None
    result: Result | None


_ACTIONS = {
    Phase.CUT_FOR_DEAL: ("cut",),
    Phase.DISCARD: ("discard",),
    Phase.CUT_STARTER: ("cut",),
    Phase.COUNT: ("claim", "done"),
    Phase.MUGGINS: ("muggins", "done"),
}


def view(game: Game, viewer: int | None) -> View:
    """The position as a seat, or a spectator (None), sees it."""
    state = game._state
    return View(
        state.seq,
        state.phase,
        state.rules,
        _seat_views(state),
        _side_views(state.scores, state.back_pegs),
        state.deal_number,
        state.dealer if state.deal_number else None,
        state.starter,
        len(state.crib),
        state.count,
        state.pile,
        _show_view(state) if state.phase in COUNTING else None,
        state.waiting_on,
        None if viewer is None else _own_view(state, viewer),
        state.result,
    )


# Most moves leave the scores as they were.
@lru_cache(maxsize=1024)
def _side_views(scores: tuple[int, ...], back_pegs: tuple[int, ...]) -> tuple[SideView, ...]:
    return tuple(map(SideView, scores, back_pegs))


def _seat_views(state: State) -> tuple[SeatView, ...]:
    seats, sides = [], len(state.scores)
    for seat, hand in enumerate(state.hands):
        cut, played, said_go = state.cuts[seat], state.played[seat], seat in state.said_go
        seats.append(SeatView(seat % sides, cut, len(hand), played, said_go))
    return tuple(seats)


def _show_view(state: State) -> ShowView:
    return ShowView(
        state.counter, state.source, cards_on_show(state), state.claimed, total(state.found)
    )


def _own_view(state: State, seat: int) -> OwnView:
    players = len(state.hands)
    check_seat(seat, players)
    actions: tuple[str, ...] = ()
    playable: Cards = ()
    if seat in state.waiting_on:
        if state.phase is PLAYING:
            playable = cards_that_fit(state, seat)
            actions = ("play",) if playable else ("go",)
        else:
            actions = _ACTIONS[state.phase]
    return OwnView(
        seat,
        state.hands[seat],
        state.discards[seat],
        actions,
        playable,
        state.rules.deal_shape(players).discards,
        state.autos[seat],
    )


def unclaimed(seen: View) -> tuple[Combination, ...]:
    """What is still to be found in the hand or crib on show. Anyone can work it out from a view."""
    if seen.show is None or seen.starter is None:
        return ()
    flush = shortest_flush(seen.rules, crib=seen.show.source == "crib")
    # By their fields, so that the client's view will do too.
    claimed = tuple(Combination(each.kind, each.cards, each.points) for each in seen.show.claimed)
    return Tally(seen.show.cards, seen.starter, flush, claimed).unclaimed()
