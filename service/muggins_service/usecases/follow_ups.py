"""What a commit must bring about outside its game's keys: lists, the clock and the records.

No script can write those together with the game. So a chore is noted before the commit, and
dropped once `follow_up` has run; if the worker dies in between, another finds the chore.
`follow_up` looks only at how the game stands, and does no harm when repeated.
"""

from collections.abc import Callable
from functools import partial

from muggins_engine import Phase

from ..model.players import enters_the_records, opponent_in, record_owner
from ..model.table import Table
from ..store.agenda import Chore, Task
from ..store.listings import UNFINISHED, Entry
from .service import Service


def needs_follow_up(before: Table, after: Table) -> bool:
    is_milestone = (
        before.revision == 0
        or before.game.phase is Phase.JOINING
        or before.finished_at != after.finished_at
    )
    return is_milestone and (
        after.options.public
        or after.options.clock is not None
        or any(seat.player_id for seat in after.seats)
        or enters_the_records(after)
    )


def follow_up(service: Service, table: Table) -> None:
    store = service.store
    if table.options.public:
        _update_lobby(service, table)
    for seat in table.seats:
        if seat.player_id:
            _list(service, table, seat.player_id, table.finished_at or UNFINISHED)

    # Deadlines only move later, so the chore is set once here and then puts itself off.
    if table.deadline:
        store.agenda.add(Chore(Task.CLOCK, table.id), table.deadline.due)
    elif table.options.clock and table.finished_at:
        store.agenda.drop(Chore(Task.CLOCK, table.id))

    if enters_the_records(table):
        _count(service, table)


def after_commit(service: Service, chore: Chore, work: Callable[[Table], int | None]) -> int | None:
    """Do a chore that was noted ahead of a commit, once that commit has come."""
    loaded = service.store.games.load(chore.game_id)
    if loaded is None and chore.revision > 1:
        return None  # The game was there, so it has expired.
    if loaded is None or loaded.table.revision < chore.revision:
        return chore.wait_for_commit()
    return work(loaded.table)


def finish_follow_up(service: Service, chore: Chore) -> int | None:
    return after_commit(service, chore, partial(follow_up, service))


def unlist_when_expired(service: Service, chore: Chore) -> int | None:
    if loaded := service.store.games.load(chore.game_id):
        return loaded.table.expires_at
    service.store.listing(chore.subject).remove(chore.game_id)
    return None


def _update_lobby(service: Service, table: Table) -> None:
    store = service.store
    if table.code:
        _list(service, table, "", table.created_at)
        # If the table filled meanwhile, that follow-up may have come before this one.
        latest = store.games.load(table.id)
        if latest and latest.table.code:
            return
    store.listing().remove(table.id)
    store.agenda.drop(Chore(Task.UNLIST, table.id))


def _list(service: Service, table: Table, player_id: str, time: int) -> None:
    # The chore comes first, so that no entry is ever without one.
    service.store.agenda.add(Chore(Task.UNLIST, table.id, player_id), table.expires_at)
    service.store.listing(player_id).add(Entry(time, table.id))


def _count(service: Service, table: Table) -> None:
    assert table.game.result is not None
    for number, (seat, other) in enumerate((table.seats, table.seats[::-1])):
        if seat.name and not seat.bot:
            owner = record_owner(seat.name, table.options.club, seat.player_id is not None)
            won = table.game.result.winner == number
            service.store.records.count(owner, table, opponent_in(other), won)
