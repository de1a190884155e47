"""Whether those who wait at a table are still there.

Nobody is charged for a game that began without them. Someone who has been shown their cards has
come, so that a bad hand can't be walked away from. A spectator can see who deals, so absences are
limited: otherwise a player could come only when it suited them.
"""

from msgspec.structs import replace

from ..common.problems import Problem, unless_full
from ..common.times import DAY, SECOND, now
from ..ratelimits.limits import Limit
from ..service import Service
from .store.sightings import SightingStore
from .table import Table

# Longer than a long poll.
HOST_REMEMBERED = 90 * SECOND
_ABSENCES = Limit("absences", "5 per day")


def with_unseen(before: Table, after: Table, actor: int | None) -> Table:
    """After a change that the seat `actor` made, if any did."""
    unseen, options = after.unseen_by, after.options
    has_stakes = options.public or after.game.rules.concession == "scored"
    if before.is_joining and not after.is_joining and has_stakes:
        unseen = tuple(number for number, seat in enumerate(after.seats) if not seat.bot)
    if not unseen:
        return after
    return replace(
        after, unseen_by=tuple(x for x in unseen if x != actor and not after.finished_at)
    )


def awaits_strangers(table: Table) -> bool:
    """Whether it is in the lobby only while its host is there."""
    return table.options.rated and table.options.public and table.is_joining and not table.app


def note_shown(service: Service, table: Table, viewer: int | None) -> None:
    """Call this whenever a seat is about to be shown the game."""
    if viewer is not None and viewer in table.unseen_by:
        with unless_full():
            due = table.deadline.due if table.deadline else table.expires_at
            lifetime = max(due - now(), 0) + DAY
            service.store(SightingStore).note_shown(table.id, viewer, lifetime)
    elif viewer == 0 and table.options.rated and awaits_strangers(table):
        with unless_full():
            service.store(SightingStore).note_host(table.id, HOST_REMEMBERED)


def never_came(service: Service, table: Table) -> tuple[int, ...]:
    sightings = service.store(SightingStore)
    return tuple(each for each in table.unseen_by if not sightings.was_shown(table.id, each))


def update_absent(service: Service, table: Table, absent: set[int]) -> None:
    """At each try of a request that gives a game up, before the request itself shows the game."""
    absent.update(never_came(service, table))
    # An earlier try may have had a table that was out of date.
    absent.intersection_update(table.unseen_by)


def count_absences(service: Service, before: Table, ended: Table) -> None:
    if ended.options.rated and ended.game.result and ended.game.result.winner is None:
        for number in set(before.unseen_by) & set(ended.game.conceded_by):
            _ABSENCES.count(service, ended.seats[number].player_id)


def check_may_play_rated(service: Service, account_id: str | None) -> None:
    if _ABSENCES.is_used_up(service, account_id):
        detail = "Five rated games have begun without you in a day; play unrated until it is over"
        raise Problem("limit_reached", detail)
