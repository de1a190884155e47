"""A game, and the functions that lead from one position to the next."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import _deal, _play, _show
from ._actions import (
    Action,
    Claim,
    ClaimAll,
    Cut,
    Discard,
    Done,
    Go,
    Join,
    Muggins,
    NamedMove,
    Play,
    Resign,
    SetAuto,
    action_of,
)
from ._errors import IllegalMove
from ._events import PHRASES, SEAT_CHANGES, Event
from ._result import Result
from ._rules import Auto, Rules, side_count
from ._setup import Setup, check_setup
from ._shuffle import check_utf8
from ._state import COUNTING, CUTTING, PLAYING, Phase, State, with_item
from ._step import Step


@dataclass(frozen=True, slots=True, repr=False)
class Game:
    """One position. It never changes, and shows no cards: ask `view` for what a seat can see."""

    _state: State

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def players(self) -> int:
        return self._state.players

    @property
    def phase(self) -> Phase:
        return self._state.phase

    @property
    def seq(self) -> int:
        """The number of the latest event."""
        return self._state.seq

    @property
    def waiting_on(self) -> tuple[int, ...]:
        """The seats that have a decision to make."""
        return self._state.waiting_on

    @property
    def decision_seq(self) -> int:
        """What `seq` was when those decisions opened."""
        return self._state.opened

    @property
    def autos(self) -> tuple[Auto, ...]:
        return self._state.autos

    @property
    def scores(self) -> tuple[int, ...]:
        return self._state.scores

    @property
    def result(self) -> Result | None:
        return self._state.result

    @property
    def conceded_by(self) -> tuple[int, ...]:
        """The seats that ended the game by resigning or by being late."""
        return self._state.conceded_by

    def __repr__(self) -> str:
        return f"<Game {self.rules.preset} {self.phase} seq={self.seq} scores={self.scores}>"

    def __hash__(self) -> int:
        return hash(tuple(vars(self._state).values()))


Outcome = tuple[Game, tuple[Event, ...]]


def new_game(
    rules: Rules,
    *,
    seed: str,
    players: int = 2,
    autos: Sequence[Auto] | None = None,
    open_seats: Collection[int] = (),
    setup: Setup | None = None,
) -> Outcome:
    """Start a game and run it to its first decision.

    `seed` fixes every shuffle; for real play use `secrets.token_hex(32)`. `autos` has one entry a
    seat, and defaults to the preset's. Nothing happens until each of `open_seats` has joined.
    """
    if players not in (2, 3, 4):
        raise ValueError(f"cribbage is for 2, 3 or 4 players, not {players!r}")
    if autos is not None and len(autos) != players:
        raise ValueError(f"autos needs one entry for each of the {players} seats")
    for seat in open_seats:
        check_seat(seat, players)
    check_utf8("seed", seed)
    setup = setup or Setup()
    check_setup(setup, rules, players)

    no_points, no_cards = (0,) * side_count(players), ((),) * players
    step = Step(
        State(
            rules=rules,
            seed=seed,
            stacked=tuple(setup.deals),
            first_dealer=setup.dealer,
            open_seats=tuple(sorted(set(open_seats))),
            autos=tuple(autos or (rules.auto,) * players),
            entropies=(None,) * players,
            scores=tuple(setup.scores or no_points),
            back_pegs=no_points,
            cuts=(None,) * players,
            hands=no_cards,
            discards=no_cards,
            played=no_cards,
        )
    )
    _deal.start_when_full(step)
    return _settle(step)


def apply(
    game: Game,
    seat: int,
    action: Action | NamedMove | Mapping[str, Any],
    *,
    seen: int | None = None,
) -> Outcome:
    """Make a move, and the automatic moves that follow. Raises IllegalMove if it is refused.

    `seen` is the `seq` that the move was chosen at. If the seat's present decision opened after
    that, the move was meant for an earlier one and is refused. `action` may also be a move of the
    API: the client's `Move`, or its JSON.
    """
    if type(action) not in _MOVES:
        action = action_of(action)
    state = game._state
    check_seat(seat, len(state.hands))
    _check_unfinished(state)
    if seen is not None and seat in state.waiting_on and seen < state.opened:
        raise IllegalMove(
            "stale_move",
            f"Your present decision opened at seq {state.opened}, after the {seen} that you saw; "
            "look at the game again",
        )
    phases, perform = _MOVES[type(action)]
    if phases is not _ANY_TIME:
        if state.phase not in phases:
            raise IllegalMove("wrong_phase", f"That can't be done now: {_AWAITED[state.phase]}")
        if seat not in state.waiting_on:
            seats = " and ".join(f"seat {each}" for each in state.waiting_on)
            raise IllegalMove("not_your_turn", f"It is not your turn; wait for {seats}")
    step = Step(state)
    perform(step, seat, action)
    return _settle(step)


def time_out(game: Game, *, forfeit: bool) -> Outcome:
    """Note that the seats which the game waits on are late, and with `forfeit` end it.

    Without `forfeit` their decisions stay open, for the caller to make.
    """
    _check_unfinished(game._state)
    if not game.waiting_on:
        raise IllegalMove("wrong_phase", "Nobody is late while there are open seats")
    step = Step(game._state)
    for seat in game.waiting_on:
        step.emit(Event(step.next_seq, "timed_out", seat))
    if forfeit:
        step.concede(game.waiting_on, "timeout")
    return _settle(step)


def abandon(game: Game, absent: Collection[int] = ()) -> Outcome:
    """End a game with no winner, for want of the `absent` seats, or else of its open ones."""
    if not absent and game.phase is not Phase.JOINING:
        raise IllegalMove("wrong_phase", "The game has no open seat to wait for")
    _check_unfinished(game._state)
    for seat in absent:
        check_seat(seat, game.players)
    step = Step(game._state)
    step.abandon(tuple(absent) or game._state.open_seats)
    return _settle(step)


def announce_seat(game: Game, seat: int, change: str) -> Outcome:
    """Add an event of one of the types in SEAT_CHANGES.

    Before the start this leaves the seat open, until it makes a `Join`. Later it changes nothing
    else, since the rules don't care who holds the cards.
    """
    check_seat(seat, game.players)
    if change not in SEAT_CHANGES:
        raise ValueError(f"change must be one of {', '.join(SEAT_CHANGES)}, not {change!r}")
    step = Step(game._state)
    if game.phase is Phase.JOINING:
        step.state.open_seats = tuple(sorted({*step.state.open_seats, seat}))
    step.emit(Event(step.next_seq, change, seat))
    return _settle(step)


def announce_phrase(game: Game, seat: int, phrase: str) -> Outcome:
    """Add a `said` event with one of the PHRASES, in any phase. It changes nothing else."""
    check_seat(seat, game.players)
    if phrase not in PHRASES:
        raise ValueError(f"phrase must be one of {', '.join(PHRASES)}, not {phrase!r}")
    step = Step(game._state)
    step.emit(Event(step.next_seq, "said", seat, phrase=phrase))
    return _settle(step)


def announce_rematch(game: Game, game_id: str) -> Outcome:
    """Add to a finished game the event that names the next one."""
    _result_of(game)
    step = Step(game._state)
    step.emit(Event(step.next_seq, "rematch", game_id=game_id))
    return _settle(step)


def rematch_dealer(game: Game) -> int | None:
    """Who deals first in a rematch of a finished game, or None if the seats cut for it."""
    result, state = _result_of(game), game._state
    if game.rules.next_dealer == "alternate":
        if state.deal_number == 0:
            return state.first_dealer
        first_dealer = state.dealer - (state.deal_number - 1)
        return (first_dealer + 1) % state.players
    if game.rules.next_dealer == "cut" or result.winner is None:
        return None
    # A side's number is also its lowest seat.
    losers = [side for side in range(len(result.scores)) if side != result.winner]
    return min(losers, key=result.scores.__getitem__)


def check_seat(seat: int, players: int) -> None:
    if not 0 <= seat < players:
        raise ValueError(f"there is no seat {seat}: seats are 0 to {players - 1}")


def _result_of(game: Game) -> Result:
    if game.result is None:
        raise IllegalMove("game_not_finished", "Finish or resign this game first")
    return game.result


def _check_unfinished(state: State) -> None:
    if state.result is not None:
        raise IllegalMove("game_finished", "The game is over; see its result")


def _settle(step: Step) -> Outcome:
    while automatic := _automatic_move(step.state):
        seat, action = automatic
        _MOVES[type(action)][1](step, seat, action)
    return Game(step.state), tuple(step.events)


def _automatic_move(state: State) -> tuple[int, Action] | None:
    phase = state.phase
    for seat in state.waiting_on:
        auto = state.autos[seat]
        if phase is PLAYING:
            if auto.go or auto.play:
                fitting = _play.cards_that_fit(state, seat)
                if auto.go and not fitting:
                    return seat, _GO
                if auto.play and len(fitting) == 1:
                    return seat, Play(fitting[0])
        elif auto.cut and phase in CUTTING:
            return seat, _CUT
        elif auto.count and phase in COUNTING:
            return seat, _CLAIM_ALL
    return None


def _resign(step: Step, seat: int, action: Resign) -> None:
    step.concede((seat,), "resigned")


def _set_auto(step: Step, seat: int, action: SetAuto) -> None:
    step.state.autos = with_item(step.state.autos, seat, action.auto)


_GO, _CUT, _CLAIM_ALL = Go(), Cut(), ClaimAll()
_ANY_TIME = tuple(Phase)
_MOVES: dict[type, tuple[tuple[Phase, ...], Callable[[Step, int, Any], None]]] = {
    Cut: (CUTTING, _deal.cut),
    Discard: ((Phase.DISCARD,), _deal.discard),
    Play: ((Phase.PLAY,), _play.play),
    Go: ((Phase.PLAY,), _play.go),
    Claim: ((Phase.COUNT,), _show.claim),
    Muggins: ((Phase.MUGGINS,), _show.claim),
    Done: (COUNTING, _show.done),
    ClaimAll: (COUNTING, _show.claim_all),
    Resign: (_ANY_TIME, _resign),
    SetAuto: (_ANY_TIME, _set_auto),
    Join: (_ANY_TIME, _deal.join),
}
_AWAITED = {
    Phase.JOINING: "the game is waiting for its open seats to be taken",
    Phase.CUT_FOR_DEAL: "it is time to cut for deal",
    Phase.DISCARD: "it is time to discard",
    Phase.CUT_STARTER: "it is time to cut the starter",
    Phase.PLAY: "it is time to play a card or say go",
    Phase.COUNT: "it is time for the counter to claim points or be done",
    Phase.MUGGINS: "it is time for an opponent to call muggins or be done",
}
