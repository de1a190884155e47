"""Following one game's events."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..common.problems import Problem, StoreUnavailable
from ..common.times import NEVER, SECOND, now
from ..games.access import opens, viewer_of
from ..games.attendance import HOST_REMEMBERED, awaits_strangers
from ..games.reading import read_game
from ..games.store.games import game_keys
from ..games.table import Table, Update
from ..listening.store import Listener
from ..listening.waiting import RETRY_SECONDS, Audience, listening, long_poll, permit_to_read
from ..people.callers import Caller, check_still_valid, is_still_valid
from ..ratelimits.quotas import Hold
from ..service import Service


class Watch(NamedTuple):
    game_id: str
    caller: Caller | None
    after: int
    # The address that the listener counts against, if limits apply.
    client: str | None

    @property
    def audience(self) -> Audience:
        player = self.caller.player if self.caller else None
        return Audience(game_keys(self.game_id).game, player, self.client)


def wait_for_events(
    service: Service, watch: Watch, seconds: float, listener: Listener, unsent: Hold
) -> Update:
    """The events past `after` as soon as there are any, or none when the time is up."""

    def read() -> Update:
        return read_game(service, watch.game_id, watch.caller, watch.after, unsent.take)

    return long_poll(service, watch.audience, seconds, listener, read, lambda it: it.events)


def stream_ends_at(service: Service, table: Table) -> int:
    if table.rematch_id:
        return 0
    if table.finished_at:
        waited = table.finished_at + service.settings.rematch_wait_seconds * SECOND
        return min(waited, table.expires_at)
    return NEVER


def _since(service: Service, watch: Watch, after: int, news: object) -> Update:
    if isinstance(news, Update) and news.events[0].event.seq == after + 1:
        return news._replace(viewer=viewer_of(service, news.table, watch.caller))
    return read_game(service, watch.game_id, watch.caller, after)


def _credential_check(service: Service, watch: Watch, update: Update) -> Callable[[], bool]:
    """For each heartbeat, so that a quiet stream too ends with its key. It holds no game."""
    if player := watch.audience.player:
        return partial(is_still_valid, service, player)
    if watch.caller is None or update.viewer is None:
        return lambda: True
    seat, app_id = update.table.seats[update.viewer], update.table.app_id
    return partial(opens, service, watch.game_id, seat, app_id, watch.caller)


def follow_game(service: Service, watch: Watch, listener: Listener) -> Iterator[Update | None]:
    """An update for each run of new events until the game's end, and None for a heartbeat."""
    heartbeat, after, audience = service.settings.heartbeat_seconds, watch.after, watch.audience
    with listening(service, audience, listener):
        while not listener.stopped:
            try:
                with permit_to_read(service, audience):
                    update = _since(service, watch, after, listener.take_news())
                    if audience.player:
                        check_still_valid(service, audience.player)
            except StoreUnavailable:
                yield None
                listener.wait(RETRY_SECONDS)
                # With no news, since what woke it has yet to be read.
                listener.wake()
                continue
            except Problem:
                return  # The game or seat has gone, or no permit came. A reconnect says which.
            else:
                after, look_again = update.table.game.seq, stream_ends_at(service, update.table)
                if awaits_strangers(update.table):
                    look_again = now() + HOST_REMEMBERED // 2  # Reading says that it is here.
                is_still_let_in = _credential_check(service, watch, update)
                if update.events:
                    yield update
                if look_again <= now():
                    return
                del update  # Thousands of streams wait at once, and need not each hold a game.
            while not listener.wait(min(heartbeat, max(look_again - now(), 0) / SECOND)):
                if look_again <= now():
                    break
                with suppress(StoreUnavailable):
                    if not is_still_let_in():
                        return
                yield None
