"""A seat's moves."""

from typing import NamedTuple

from muggins_engine import Action, IllegalMove, SetAuto, apply

from ..model.credentials import Attempt
from ..model.table import Update
from ..store.games import Loaded
from .changes import Change, change_game, check_seq, refusal, repeat_of
from .service import Service


class Switches(NamedTuple):
    """The `auto` switches to change; the others stay as they are."""

    changes: dict[str, bool]


class Move(NamedTuple):
    game_id: str
    credential: str
    action: Action | Switches
    seen: int | None = None
    attempt: Attempt | None = None


def make_move(service: Service, move: Move) -> Update:
    def decide(loaded: Loaded) -> Change | Update:
        table, action = loaded.table, move.action
        seat = table.seat_of(move.credential)
        if repeat := repeat_of(service, loaded, move.attempt, seat):
            return repeat
        if move.seen is not None:
            check_seq(table, seat, "seen", move.seen)
        if isinstance(action, Switches):
            action = SetAuto(table.game.autos[seat]._replace(**action.changes))
        try:
            return Change(table, seat, *apply(table.game, seat, action, seen=move.seen))
        except IllegalMove as error:
            raise refusal(table, seat, error) from None

    return change_game(service, move.game_id, decide, move.attempt)
