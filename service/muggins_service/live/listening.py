"""Waiting for a game's events. A listener holds no Redis connection while it waits."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from prometheus_client import Gauge

from ..accounts.callers import Caller
from ..common.cpu import Turn, waiting
from ..common.problems import Problem, StoreUnavailable
from ..common.times import SECOND, now
from ..games.reading import read_game
from ..games.table import Table, Update
from ..ratelimits.shares import Hold, Share
from ..service import Service
from .store import Listener, Subscriptions

LISTENERS = Gauge("muggins_listeners", "Open streams and long polls.", multiprocess_mode="livesum")
_RETRY_SECONDS = 1
LISTENERS_A_CLIENT = Share(200, "too many streams and long polls open; close some", retry_after=5)


class Watch(NamedTuple):
    game_id: str
    caller: Caller | None
    after: int
    # The address that the listener counts against, if limits apply.
    client: str | None


def wait_for_events(
    service: Service, watch: Watch, seconds: float, listener: Listener, unsent: Hold
) -> Update:
    """The events past `after` as soon as there are any, or none when the time is up."""
    give_up = time.monotonic() + seconds
    update = read_game(service, watch.game_id, watch.caller, watch.after, unsent.take)
    if update.events or not seconds:
        return update
    check_room(service, watch)
    with _listening(service, watch, listener):
        while True:
            listener.clear()
            update = read_game(service, watch.game_id, watch.caller, watch.after, unsent.take)
            left = give_up - time.monotonic()
            if update.events or listener.stopped or left <= 0:
                return update
            with waiting():
                listener.wait(left)


def check_room(service: Service, watch: Watch) -> None:
    """Listeners are refused while there are still connections left for moves."""
    if service.store(Subscriptions).count >= service.settings.max_listeners:
        raise Problem.unavailable("The service has as many listeners as it can hold")
    LISTENERS_A_CLIENT.check(watch.client)


@contextmanager
def _listening(service: Service, watch: Watch, listener: Listener) -> Iterator[None]:
    with Hold(LISTENERS_A_CLIENT, watch.client) as hold:
        hold.take()
        subscription = service.store(Subscriptions).listen(watch.game_id, listener)
        with LISTENERS.track_inprogress(), subscription:
            yield


def stream_ends_at(service: Service, table: Table) -> int:
    if table.rematch_id:
        return 0
    if table.finished_at:
        waited = table.finished_at + service.settings.rematch_wait_seconds * SECOND
        return min(waited, table.expires_at)
    return table.expires_at


def follow_game(service: Service, watch: Watch, listener: Listener) -> Iterator[Update | None]:
    """An update for each run of new events until the game's end, and None for a heartbeat."""
    heartbeat, after = service.settings.heartbeat_seconds, watch.after
    with _listening(service, watch, listener):
        while not listener.stopped:
            listener.clear()
            try:
                with Turn(watch.client) if service.settings.rate_limits else nullcontext():
                    update = read_game(service, watch.game_id, watch.caller, after)
            except StoreUnavailable:
                look_again = now() + _RETRY_SECONDS * SECOND
                yield None
            except Problem:
                return  # The game has expired or lost moves, or no turn came. A reconnect says so.
            else:
                after, look_again = update.table.game.seq, stream_ends_at(service, update.table)
                if update.events:
                    yield update
                if look_again <= now():
                    return
                del update  # Thousands of streams wait at once, and need not each hold a game.
            while not listener.wait(min(heartbeat, max(look_again - now(), 0) / SECOND)):
                if look_again <= now():
                    break
                yield None
