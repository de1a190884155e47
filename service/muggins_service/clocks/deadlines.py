"""What happens when a decision's time is up."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from muggins_engine import Done, abandon, apply, time_out, view
from muggins_strategy.bots import BOTS

from ..common.times import MINUTE, SECOND, now
from ..games.attendance import never_came
from ..games.commit import Change, change_game, commit
from ..games.limits import MAX_EVENTS
from ..games.observers import GameObserver
from ..games.options import Clock
from ..games.reading import GameNotFound
from ..games.store.games import GameStore, Loaded
from ..games.table import Deadline, Table, Update
from ..jobs.store import Job
from ..service import Service

CLOCK = "clock"
# Not a strong bot, or it would pay to let the clock run.
_STAND_IN = BOTS["novice"]
_TIME_TO_RECONNECT = MINUTE


class ClockObserver(GameObserver):
    def watches(self, table: Table) -> bool:
        return table.options.clock is not None

    def sync(self, service: Service, table: Table) -> None:
        # Deadlines only move later, so the job is added once, and then postpones itself.
        if table.deadline:
            service.jobs.add(Job(CLOCK, table.id), table.deadline.due)
        elif table.finished_at:
            service.jobs.drop(Job(CLOCK, table.id))

    def forget(self, service: Service, game_id: str, account_ids: Sequence[str]) -> None:
        service.jobs.drop(Job(CLOCK, game_id))

    def catch_up(self, service: Service, loaded: Loaded) -> bool:
        """So that a late move is late even while the job loop is behind."""
        if change := _overdue(service, loaded.table):
            commit(service, change, None, loaded)
        return change is not None


def enforce_deadline(service: Service, job: Job) -> int | None:
    """Fires once however many workers try, since only one commit can follow a revision."""

    def decide(loaded: Loaded) -> Change | Update:
        return _overdue(service, loaded.table) or Update(loaded.table, None, [])

    with suppress(GameNotFound):
        change_game(service, job.subject, decide)
    # If the job ended with a game that a failover then brought back, nothing would time it out.
    table = service.store(GameStore).confirmed_table(job.subject)
    return table.deadline.due if table and table.deadline else None


def _overdue(service: Service, table: Table) -> Change | None:
    """If the deadline has passed: the timeout, or a later deadline that makes up for an outage."""
    deadline, clock = table.deadline, table.options.clock
    if deadline is None or clock is None or deadline.due > now():
        return None
    # An outage is recorded by the heartbeat that ends it, so later time doesn't count yet.
    known_until = min(now(), service.jobs.last_heartbeat())
    if deadline.due > known_until:
        return None
    deadline = _allowing_for_outages(service, deadline, clock)
    if deadline.due > known_until:
        return Change.of(replace(table, deadline=deadline))
    if absent := tuple(x for x in never_came(service, table) if x in table.game.waiting_on):
        return Change(table, None, *abandon(table.game, absent))
    return _time_out(table, clock)


def _allowing_for_outages(service: Service, deadline: Deadline, clock: Clock) -> Deadline:
    due, counted_from = deadline.due, deadline.counted_from
    for start, end in service.jobs.outages_since(deadline.counted_from):
        if start < due:
            due += end - max(start, counted_from)
            due = max(due, end + min(clock.seconds * SECOND, _TIME_TO_RECONNECT))
            counted_from = end
    return replace(deadline, due=due, counted_from=counted_from)


def _time_out(table: Table, clock: Clock) -> Change:
    forfeit = clock.on_timeout == "forfeit" or table.game.seq >= MAX_EVENTS
    game, events = time_out(table.game, forfeit=forfeit)
    for seat in game.waiting_on:
        seen = view(game, seat)
        # Where counting is by hand, running out the clock must not get it done.
        is_own_work = seen.show and not table.options.allows_auto_count
        game, more = apply(
            game, seat, Done() if is_own_work else _STAND_IN.choose(seen, table.seed)
        )
        events += more
    return Change(table, None, game, events)
