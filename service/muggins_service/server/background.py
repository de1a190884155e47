"""Each worker's loop over the agenda. Chores run beside requests, and never inside one."""

import logging
from collections.abc import Callable

import gevent
from gevent.pool import Pool

from .. import metrics
from ..store.agenda import POLL_SECONDS, Chore
from ..store.connection import StoreUnavailable
from ..usecases.chores import do_chore
from ..usecases.service import Service

log = logging.getLogger(__name__)

_AT_ONCE = {"clocks": 20, "upkeep": 20, "webhooks": 100}


def work_through_agenda(service: Service, keep_going: Callable[[], bool]) -> None:
    pools = {queue: Pool(size) for queue, size in _AT_ONCE.items()}
    while keep_going():
        chores = []
        try:
            room = {queue: pool.free_count() for queue, pool in pools.items()}
            chores = service.store.agenda.take_due(room)
        except StoreUnavailable:
            pass  # Requests report the outage.
        except Exception:
            log.exception("The agenda could not be read")
        for chore in chores:
            pools[chore.queue].spawn(_try_chore, service, chore)
        # Where there was work there may be more.
        gevent.sleep(POLL_SECONDS / 20 if chores else POLL_SECONDS)


def _try_chore(service: Service, chore: Chore) -> None:
    """A chore that fails comes due again when its lease ends."""
    outcome = "failed"
    try:
        do_chore(service, chore)
        outcome = "ran"
    except StoreUnavailable:
        pass
    except Exception:
        log.exception("The %s chore of game %s failed", chore.task, chore.game_id)
    metrics.CHORES.labels(chore.task, outcome).inc()
