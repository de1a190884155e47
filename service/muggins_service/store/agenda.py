"""Work that must happen even if the worker that thought of it dies, and that any may pick up."""

from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from ..model.times import DAY, MINUTE, SECOND, now
from . import keys
from .codec import Codec, UnknownFormat, encode
from .connection import Connection, Script

POLL_SECONDS = 0.2
_OUTAGE_AFTER = SECOND
_OUTAGES_KEPT = 90 * DAY
_PULSE_SAVED_EVERY = 10 * SECOND
# A chore that is taken comes due again after this long, in case its worker dies.
_LEASES = {"clocks": 5 * SECOND, "upkeep": 5 * SECOND, "webhooks": 15 * SECOND}
# Far longer than a request can spend between noting a chore and committing.
_COMMIT_GRACE = 5 * MINUTE

_TAKE_DUE = Script("take_due")


class Task(StrEnum):
    CLOCK = "clock"
    FOLLOW_UP = "follow_up"
    REMATCH = "rematch"
    UNLIST = "unlist"
    WEBHOOK = "webhook"


class Chore(NamedTuple):
    task: Task
    game_id: str
    # The webhook message, or the player whose list the game is in.
    subject: str = ""
    # For a chore noted ahead of a commit: the revision that it will make, and when.
    revision: int = 0
    noted_at: int = 0

    @property
    def queue(self) -> str:
        """Apart, so that a slow webhook never holds up a clock."""
        return {Task.CLOCK: "clocks", Task.WEBHOOK: "webhooks"}.get(self.task, "upkeep")

    def wait_for_commit(self) -> int | None:
        """When to look again for a commit that hasn't come, or None if it never will."""
        waited = now() - self.noted_at
        return now() + max(waited, SECOND // 10) if waited < _COMMIT_GRACE else None


class Outage(NamedTuple):
    start: int
    end: int


_CHORE: Codec[Chore] = Codec(Chore)


class Agenda:
    def __init__(self, connection: Connection, confirmed: Connection) -> None:
        self._redis, self._confirmed = connection, confirmed

    def add(self, chore: Chore, due: int) -> None:
        """If the chore is there already, this can only bring it forward."""
        # In a cluster a chore is on another node than its game, so the commit doesn't cover it.
        self._confirmed.call("ZADD", keys.QUEUES[chore.queue], "LT", due, encode(chore))

    def put_off(self, chore: Chore, due: int) -> None:
        self._redis.call("ZADD", keys.QUEUES[chore.queue], "XX", due, encode(chore))

    def drop(self, chore: Chore) -> None:
        self._redis.call("ZREM", keys.QUEUES[chore.queue], encode(chore))

    def take_due(self, room: Mapping[str, int]) -> list[Chore]:
        """At most `room[queue]` from each queue. Calling this is what shows the service is up."""
        taken = self._redis.run(
            _TAKE_DUE,
            (keys.PULSE, keys.OUTAGES, *(keys.QUEUES[queue] for queue in room)),
            *(now(), _OUTAGE_AFTER, _OUTAGES_KEPT, _PULSE_SAVED_EVERY),
            *(number for queue, most in room.items() for number in (most, _LEASES[queue])),
        )
        chores = []
        for stored in (each for queue in taken for each in queue):
            # It comes due again when its lease ends, for a worker that can read it.
            with suppress(UnknownFormat):
                chores.append(_CHORE.decode(stored))
        return chores

    def last_pulse(self) -> int:
        """Every outage up to this moment is on record. One since then may not be yet."""
        return int(self._redis.call("HGET", keys.PULSE, "last") or 0)

    def outages_since(self, moment: int) -> list[Outage]:
        """Those that ended after the moment, in order."""
        flat = self._redis.call(
            "ZRANGE", keys.OUTAGES, f"({moment}", "+inf", "BYSCORE", "WITHSCORES"
        )
        return [
            Outage(int(start), int(end)) for start, end in zip(flat[::2], flat[1::2], strict=True)
        ]
