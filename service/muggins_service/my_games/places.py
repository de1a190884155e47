"""Where a game stands among an account's: which lists it is in, how far down, and its news.

Each list has three parts. The first two are in order of when their games are due, and the last in
order of when they ended, latest first.
"""

from typing import NamedTuple

from ..common.ids import digest
from ..common.names import fold_name
from ..common.paging import LAST_PART
from ..games.table import APP, Table

AWAITED, IN_PROGRESS, FINISHED = range(LAST_PART + 1)
ALL, JOINING, PLAYING, INVITED, TIMED = "all", "joining", "playing", "invited", "timed"
# The marks that are no news, and that are news only as the game's start.
QUIET, STARTED = "", "started"


class Place(NamedTuple):
    part: int
    time: int


class Standing(NamedTuple):
    places: dict[str, Place]
    # The account's stream sends the game when this changes.
    mark: str


def tag_list(tag: str) -> str:
    return "t" + digest(tag)[:8].hex()


def name_list(name: str) -> str:
    return "n" + digest(fold_name(name))[:8].hex()


def guest_list(name: str) -> str:
    """For erasures: the games that hold the name of an app's guest, even one who has left."""
    return "g" + name_list(name)


def viewer_for(table: Table, account_id: str) -> int | None:
    if table.app and table.app.id == account_id:
        return APP
    return next((n for n, seat in enumerate(table.seats) if seat.player_id == account_id), None)


def standing_of(table: Table, account_id: str) -> Standing:
    viewer = viewer_for(table, account_id)
    if viewer is None:
        # Someone who has left is in no list, but an erasure must still find the game.
        return Standing({}, QUIET)
    return _apps_standing(table) if viewer == APP else _players_standing(table, viewer)


def _players_standing(table: Table, number: int) -> Standing:
    is_invited = table.is_joining and table.seats[number].is_invited
    is_awaited = is_invited or number in table.game.waiting_on
    others = (name_list(x.name) for n, x in enumerate(table.seats) if x.name and n != number)
    places = dict.fromkeys((*_lists(table, is_invited), *others), _place(table, is_awaited))
    if table.is_joining:
        return Standing(places, INVITED if is_invited else QUIET)
    is_news = is_awaited or table.finished_at
    return Standing(places, str(table.game.decision_seq) if is_news else STARTED)


def _apps_standing(table: Table) -> Standing:
    waiting_on = table.game.waiting_on
    has_invited = table.is_joining and any(seat.is_invited for seat in table.seats)
    is_awaited = any(map(table.app_acts_for, waiting_on))
    places = dict.fromkeys(_lists(table, has_invited), _place(table, is_awaited))
    for number, seat in enumerate(table.seats):
        if seat.name:
            places[name_list(seat.name)] = _place(table, number in waiting_on)
    for seat in table.all_seats:
        if seat.name and seat.is_apps_guest:
            places[guest_list(seat.name)] = Place(AWAITED, 0)
    return Standing(places, str(table.revision))


def _lists(table: Table, is_invited: bool) -> list[str]:
    tag, is_on = table.options.tag, not table.finished_at
    wanted = (
        is_on and (JOINING if table.is_joining else PLAYING),
        is_invited and INVITED,
        table.deadline and TIMED,
        tag and tag_list(tag),
    )
    return [ALL, *(each for each in wanted if isinstance(each, str))]


def _place(table: Table, is_awaited: bool) -> Place:
    if table.finished_at:
        return Place(FINISHED, table.finished_at)
    # Without a clock, the game that has waited longest is the one that expires first.
    due = table.deadline.due if table.deadline else table.expires_at
    return Place(AWAITED if is_awaited else IN_PROGRESS, due)
