"""A seat's moves."""

from typing import NamedTuple

from msgspec.structs import replace

from muggins_engine import Action, Discard, IllegalMove, SetAuto, apply

from ..accounts.callers import identify
from ..idempotency import Idempotency
from ..service import Service
from .commit import Change, change_game
from .reading import check_seq, refusal, repeat_of
from .store.games import Loaded
from .table import Update


class Switches(NamedTuple):
    """The `auto` switches to change; the others stay as they are."""

    changes: dict[str, bool]


def make_move(
    service: Service,
    game_id: str,
    credential: str,
    asked: Action | Switches,
    seen: int | None,
    idempotency: Idempotency | None,
) -> Update:
    caller = identify(service, credential)

    def decide(loaded: Loaded) -> Change | Update:
        table, action = loaded.table, asked
        seat = table.seat_of(caller)
        if repeat := repeat_of(service, loaded, idempotency, seat):
            return repeat
        if seen is not None:
            check_seq(table, seat, "seen", seen)
        if isinstance(action, Switches):
            action = SetAuto(table.game.autos[seat]._replace(**action.changes))
        elif isinstance(action, Discard) and not table.seats[seat].has_discarded:
            table = table.with_seat(seat, replace(table.seats[seat], has_discarded=True))
        try:
            return Change(table, seat, *apply(table.game, seat, action, seen=seen))
        except IllegalMove as error:
            raise refusal(table, seat, error) from None

    return change_game(service, game_id, decide, idempotency)
