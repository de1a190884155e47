"""A seat's moves."""

from typing import NamedTuple

from msgspec.structs import replace

from muggins_engine import Action, ClaimAll, Discard, IllegalMove, Resign, SetAuto, apply

from ..common.problems import Problem, StoreUnavailable
from ..idempotency import Idempotency
from ..people.callers import Caller
from ..service import Service
from .access import acting_seat, viewer_of
from .attendance import update_absent
from .commit import Change, change_game, commit
from .limits import MAX_EVENTS, MAX_SEAT_CHANGES
from .observers import has_caught_up
from .reading import check_seq, refusal, repeat_of
from .seating import call_off, check_auto_count, check_switches
from .store.games import GameStore, Loaded
from .table import Table, Update


class Switches(NamedTuple):
    """The `auto` switches to change; the others stay as they are."""

    changes: dict[str, bool]


def make_move(
    service: Service,
    game_id: str,
    caller: Caller,
    asked: Action | Switches,
    seen: int | None,
    idempotency: Idempotency | None,
) -> Update:
    absent: set[int] = set()

    def decide(loaded: Loaded) -> Change | Update | None:
        table, action = loaded.table, asked
        if isinstance(action, Resign):
            update_absent(service, table, absent)
        number = acting_seat(table, viewer_of(service, table, caller))
        if repeat := repeat_of(service, loaded, idempotency, number):
            return repeat
        if has_caught_up(service, loaded):
            return None
        if seen is not None:
            check_seq(table, number, "seen", seen)
        if number in absent and not table.finished_at:
            return call_off(Change.of(table, number), (number,))
        if isinstance(action, Switches):
            check_switches(table.options, action.changes)
            action = SetAuto(table.game.autos[number]._replace(**action.changes))
        elif isinstance(action, ClaimAll):
            check_auto_count(table.options)
        try:
            game, events = apply(table.game, number, action, seen=seen)
            # A request with an `Idempotency-Key` is stored even so, for the sake of its receipt.
            is_idle = isinstance(action, SetAuto) and game.autos == table.game.autos
            if is_idle and (not idempotency or table.seats[number].changes >= MAX_SEAT_CHANGES):
                return Update(table, number, [])
            return Change(_with_seat_updated(table, number, action), number, game, events)
        except IllegalMove as error:
            raise refusal(table, number, error) from None

    # The move is first tried on the game as this worker left it, which saves reading it. That may
    # be out of date, but then the commit fails. Any other outcome is checked against Redis.
    if cached := service.store(GameStore).cached(game_id):
        try:
            decided = decide(cached)
        except StoreUnavailable:
            raise
        except Problem:
            decided = None
        if isinstance(decided, Change) and (done := commit(service, decided, idempotency, cached)):
            return done
    return change_game(service, game_id, decide, idempotency)


def _with_seat_updated(table: Table, number: int, action: Action) -> Table:
    """Raises IllegalMove if the game or the seat has reached its limit."""
    if isinstance(action, Resign):
        return table
    if table.game.seq >= MAX_EVENTS:
        detail = f"A game can have at most {MAX_EVENTS} events; this one can only be resigned"
        raise IllegalMove("limit_reached", detail)
    seat = table.taking_part(table.seats[number])
    if isinstance(action, Discard):
        seat = replace(seat, has_discarded=True)
    elif isinstance(action, SetAuto):
        if seat.changes >= MAX_SEAT_CHANGES:
            detail = f"A seat's switches can be set at most {MAX_SEAT_CHANGES} times in a game"
            raise IllegalMove("limit_reached", detail)
        seat = replace(seat, changes=seat.changes + 1)
    return table if seat == table.seats[number] else table.with_seat(number, seat)
