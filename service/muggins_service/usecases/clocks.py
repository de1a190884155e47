"""What happens when a decision's time is up."""

from contextlib import suppress

from msgspec.structs import replace

from muggins_engine import apply, time_out, view
from muggins_strategy.bots import BOTS

from ..model.table import Clock, Deadline, Table, Update
from ..model.times import MINUTE, SECOND, now
from ..store.agenda import Chore
from ..store.games import Loaded
from .changes import Change, change_game
from .service import GameNotFound, Service

# Not a strong bot, or it would pay to let the clock run.
_STAND_IN = BOTS["novice"]
_TIME_TO_RECONNECT = MINUTE


def enforce_deadline(service: Service, chore: Chore) -> int | None:
    """Fires once however many workers try, since only one commit can follow a revision."""

    def decide(loaded: Loaded) -> Change | Update:
        table = loaded.table
        deadline, clock, moment = table.deadline, table.options.clock, now()
        if deadline is None or clock is None or deadline.due > moment:
            return Update(table, None, [])
        due = _allowing_for_outages(service, deadline, clock)
        if due > moment:
            return Change(replace(table, deadline=Deadline(due, moment)), None, table.game, ())
        return _time_out(table, clock)

    with suppress(GameNotFound):
        deadline = change_game(service, chore.game_id, decide).table.deadline
        return deadline.due if deadline else None
    return None


def _allowing_for_outages(service: Service, deadline: Deadline, clock: Clock) -> int:
    due = deadline.due
    for start, end in service.store.agenda.outages_since(deadline.counted_from):
        if start < due:
            due += end - max(start, deadline.counted_from)
            due = max(due, end + min(clock.seconds * SECOND, _TIME_TO_RECONNECT))
    return due


def _time_out(table: Table, clock: Clock) -> Change:
    game, events = time_out(table.game, forfeit=clock.on_timeout == "forfeit")
    for seat in game.waiting_on:
        game, more = apply(game, seat, _STAND_IN.choose(view(game, seat), table.seed))
        events += more
    return Change(table, None, game, events)
