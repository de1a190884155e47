"""Giving up a seat."""

from muggins_engine import IllegalMove

from ..common.problems import Problem
from ..games import seating
from ..games.access import acting_seat, is_its_app, participant_of
from ..games.attendance import update_absent
from ..games.commit import Change, change_game
from ..games.observers import has_caught_up
from ..games.reading import check_seq, refusal, repeat_of
from ..games.store.games import Loaded
from ..games.table import APP, Update
from ..idempotency import Idempotency
from ..people.callers import Caller
from ..service import Service
from .repeats import repeat_of_departure


def leave(
    service: Service,
    game_id: str,
    caller: Caller,
    seen: int | None,
    idempotency: Idempotency | None,
) -> Update:
    absent: set[int] = set()

    def decide(loaded: Loaded) -> Change | Update | None:
        table = loaded.table
        update_absent(service, table, absent)
        is_app = is_its_app(table, caller)
        if is_app and (repeat := repeat_of(service, loaded, idempotency, APP)):
            return repeat
        if repeat := repeat_of_departure(service, loaded, caller, idempotency):
            return repeat
        number = participant_of(service, table, caller)
        # Someone who is only invited can make no move, but can leave: that declines.
        number = acting_seat(table, number) if is_app else number
        if repeat := repeat_of(service, loaded, idempotency, number):
            return repeat
        if has_caught_up(service, loaded):
            return None
        viewer = APP if is_app else number
        if table.seats[number].has_left:
            return Update(table, viewer, [])
        if seen is not None:
            check_seq(table, number, "seen", seen)
            if seen < table.game.decision_seq and not table.finished_at:
                detail = f"The game has moved on since seq {seen}; look at it again"
                raise refusal(table, number, IllegalMove("stale_move", detail))
        if table.is_being_rematched:
            raise Problem.unavailable("A rematch is being started")
        return seating.leave(Change.of(table, viewer), number, table.options.on_leave, absent)

    return change_game(service, game_id, decide, idempotency)
