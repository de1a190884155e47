"""Giving an entrant a place: before the start, or in a round robin that is under way."""

from collections.abc import Callable

from sqlalchemy import Connection

from ..common.names import fold_name, name_in_text
from ..common.problems import Problem
from ..common.times import now
from ..ratelimits.limits import Limit
from ..service import Service
from . import advancing, rows
from .dealing import change_and_deal
from .loading import Write, change, load, wake_listeners
from .rules.late_entry import not_begun, redrawn
from .rules.progress import Draw
from .rules.tables import with_tables
from .starting import most_agreed
from .tournament import (
    ENTERED,
    ENTERING,
    MAX_ENTRANTS,
    MAX_PAIRINGS,
    PENDING,
    Entrant,
    Tournament,
)

LATE_ENTRIES = Limit("entries after a start", "60 per hour")
# Those who have withdrawn or await approval keep their numbers, so they have a limit of their own.
# The organiser's is higher, so that nobody can use it up.
_MOST_LISTED, _MOST_LISTED_BY_ORGANISER = 2 * MAX_ENTRANTS, 3 * MAX_ENTRANTS

# An entrant's number, and what they are to be.
Entry = tuple[int, Entrant]


def admit(
    service: Service,
    tournament_id: str,
    decide: Callable[[Tournament], Entry | None],
    client: str | None,
) -> None:
    """Store the entry that `decide` gives, asking it again if another change comes first."""

    def write_for(tournament: Tournament) -> Write | None:
        if (entry := decide(tournament)) is None:
            return None
        number, after = entry[0], tournament.with_entrant(*entry)
        _check_room(after)
        if is_late := _is_late(after, after.entrants[number]):
            if was_entering:
                raise too_late("the tournament has just started")
            LATE_ENTRIES.spend(service, client)

        def write(db: Connection) -> None:
            rows.put_entrant(db, after, number, now())
            if is_late and not rows.entrants_of(db, after, [number])[number].is_withdrawn:
                _draw_in(db, after, number)

        return write

    def make() -> None:
        change(service, tournament_id, write_for)

    was_entering = load(service, tournament_id).status == ENTERING
    if was_entering:
        make()
        wake_listeners(service, tournament_id)
    else:
        change_and_deal(service, tournament_id, make)


def check_takes_entries(tournament: Tournament) -> None:
    if not tournament.takes_entries:
        raise too_late("it is over" if tournament.finished_at else "the knockout has started")


def too_late(why: str) -> Problem:
    return Problem("wrong_phase", f"It is too late to enter, since {why}")


def number_for(tournament: Tournament, newcomer: Entrant, *, by_organiser: bool) -> int:
    """Someone who was invited, or who withdrew, has their old one."""
    ids = {person.id for person in map(tournament.person_in, newcomer.seats) if person}
    names = {fold_name(seat.name or "") for seat in newcomer.seats}
    number = len(tournament.entrants)
    for index, other in enumerate(tournament.entrants):
        is_theirs = any(x and x.id in ids for x in map(tournament.person_in, other.seats))
        namesakes = [x for x in other.seats if fold_name(x.name or "") in names and not x.is_erased]
        if not (is_theirs or namesakes):
            continue
        if other.is_removed and not by_organiser:
            raise Problem("forbidden", "The organiser took you out, and only they can let you in")
        was_only_invited = is_theirs and len(other.seats) == 1 and other.seats[0].is_invited
        if other.is_in_draw or not (other.is_withdrawn or was_only_invited):
            name = name_in_text((namesakes or other.seats)[0].name or "")
            raise Problem("name_taken", f"Another entrant has the name {name}; choose another")
        number = index if is_theirs else number
    if number >= (_MOST_LISTED_BY_ORGANISER if by_organiser else _MOST_LISTED):
        raise _full()
    return number


def _check_room(tournament: Tournament) -> None:
    present = (
        x.is_in_draw or not (x.is_withdrawn or x.status == PENDING) for x in tournament.entrants
    )
    if sum(present) > MAX_ENTRANTS:
        raise _full()


def _full() -> Problem:
    return Problem("limit_reached", "This tournament is full")


def _is_late(tournament: Tournament, entrant: Entrant) -> bool:
    return tournament.status != ENTERING and entrant.status == ENTERED and not entrant.is_in_draw


def _draw_in(db: Connection, tournament: Tournament, number: int) -> None:
    """The games that have not begun are drawn again, and keep their numbers."""
    draw = rows.draw_of(db, tournament.id)
    loose = not_begun(draw.pairings)
    games = _games_with(tournament, number, draw, loose)
    if (drawn := redrawn(draw, number, games)) is None:
        raise too_late("the games that are left can't be shared out fairly")
    if tournament.terms.is_on_boards:
        fixed = [draw.pairings[each] for each in set(range(len(draw.pairings))) - set(loose)]
        drawn = with_tables([*fixed, *drawn], len(fixed))[len(fixed) :]
    numbers = [*loose, *range(len(draw.pairings), len(draw.pairings) + len(drawn) - len(loose))]
    rows.drop_pairings(db, tournament.id, loose)
    rows.add_pairings(db, tournament.id, dict(zip(numbers, drawn, strict=True)))
    rows.set_entrants(db, tournament.id, [number], is_in_draw=True)
    rows.touch(db, tournament.id, games_each=tournament.games and games)
    advancing.begin_games(db, tournament.id, (*draw.field, number))


def _games_with(tournament: Tournament, number: int, draw: Draw, loose: list[int]) -> int:
    """How many each will play. Raises a Problem if that would be unfair to anyone."""
    size, before = len(draw.field) + 1, tournament.games_each or 0
    left = tournament.withdrawn.intersection(draw.field)
    have_games_left = {entrant for each in loose for entrant in draw.pairings[each].entrants}
    if not loose or not have_games_left.issuperset(set(draw.field) - left):
        raise too_late("someone has begun their last game")
    games = before + (tournament.games is None or before * size % 2)
    if not left.isdisjoint(have_games_left):
        raise Problem.unavailable("The games of someone who has left are being forfeited")
    if left and games > before:
        raise too_late("everyone would have to play another game, and someone has left")
    if games > most_agreed(tournament, [*draw.field, number]) or games * size > 2 * MAX_PAIRINGS:
        raise too_late("everyone would have to play more games than this tournament allows")
    return games
