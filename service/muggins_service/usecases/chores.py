"""Doing what the agenda says is due."""

from collections.abc import Callable

from ..store.agenda import Chore, Task
from .clocks import enforce_deadline
from .follow_ups import finish_follow_up, unlist_when_expired
from .rematches import finish_rematch
from .service import Service
from .webhooks import deliver

# Each says when its chore is next due, or None when it is done. Each is safe to repeat.
_HANDLERS: dict[Task, Callable[[Service, Chore], int | None]] = {
    Task.CLOCK: enforce_deadline,
    Task.FOLLOW_UP: finish_follow_up,
    Task.REMATCH: finish_rematch,
    Task.UNLIST: unlist_when_expired,
    Task.WEBHOOK: deliver,
}


def do_chore(service: Service, chore: Chore) -> None:
    due = _HANDLERS[chore.task](service, chore)
    if due is None:
        service.store.agenda.drop(chore)
    else:
        service.store.agenda.put_off(chore, due)
