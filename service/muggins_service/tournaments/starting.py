"""Closing the entries and making the draw, when the organiser says or at a set time."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..common.problems import Problem
from ..common.times import NEVER, SECOND, now
from ..jobs.store import HEAD_START, Job
from ..people.callers import Caller
from ..ratelimits.limits import Limit
from ..service import Service
from . import advancing, rows
from .access import check_organiser
from .dealing import change_and_deal
from .loading import Write, change, load
from .rules.knockout import with_bracket
from .rules.progress import Draw
from .rules.round_robin import round_robin
from .tournament import ENTERED, ENTERING, KNOCKOUT, MAX_PAIRINGS, Tournament

# The kind of job that `upkeep.py` does, which includes starting a tournament at its time.
UPKEEP = "tend_tournaments"
# House bots play theirs at the service's cost.
GAMES_DRAWN = Limit("games of tournaments", "10000 per hour")
# In games. An unrated round robin can be made this long at its start, whatever its entrants saw.
_LONGEST_DAY = 24


def games_each(entrants: int, asked: int | None) -> int:
    """In a round robin. Raises a Problem if so many can't be played."""
    games, most = asked or entrants - 1, 2 * MAX_PAIRINGS // entrants
    if games > most:
        advice = f"must be at most {most - most * entrants % 2} for {entrants} entrants"
        raise Problem.invalid(
            ("games", f"{advice}, since a round robin has {MAX_PAIRINGS} at most")
        )
    if games * entrants % 2:
        even = " or ".join(str(each) for each in (games - 1, games + 1) if 0 < each <= most)
        raise Problem.invalid(
            (
                "games",
                f"{entrants} entrants can't each play {games}, since one would be left over; "
                f"play {even}, or add an entrant, such as a house bot",
            )
        )
    return games


def start(
    service: Service, tournament_id: str, caller: Caller, games: int | None, client: str | None
) -> None:
    """One that has started is left as it is."""
    before = load(service, tournament_id)
    check_organiser(service, before, caller, "start the tournament")
    if before.status == ENTERING:
        drawn = replace(before, games=_drawn(before, games)[0])
        paid = _most_games(before) if before.starts_at else 0
        GAMES_DRAWN.spend(service, client, max(_most_games(drawn) - paid, 0))

    def decide(tournament: Tournament) -> Write | None:
        return _starting(service, tournament, games) if tournament.status == ENTERING else None

    change_and_deal(service, tournament_id, lambda: change(service, tournament_id, decide))


def schedule(
    service: Service, before: Tournament | None, after: Tournament, client: str | None
) -> None:
    """Before a change is stored. No address will ask for the start, so its games count now."""
    if after.starts_at:
        paid = _most_games(before) if before and before.starts_at else 0
        GAMES_DRAWN.spend(service, client, max(_most_games(after) - paid, 0))
        # Never at once, or the job might not find the change.
        service.jobs.add(Job(UPKEEP, after.id), max(after.starts_at, now() + HEAD_START))


def start_by_itself(service: Service, tournament_id: str) -> None:
    """With too few entrants it is left for the organiser to start."""

    def decide(tournament: Tournament) -> Write | None:
        if tournament.status != ENTERING or (tournament.starts_at or NEVER) > now():
            return None
        try:
            return _starting(service, tournament, _nearest_games(tournament))
        except Problem:
            return lambda db: rows.touch(db, tournament_id, starts_at=None)

    change_and_deal(service, tournament_id, lambda: change(service, tournament_id, decide))


def _nearest_games(tournament: Tournament) -> int | None:
    """Where the field can't play as many as were asked for, it plays the most that it can."""
    size = max(len(_field(tournament)), 2)
    asked = tournament.games or size - 1
    games = min(asked, 2 * MAX_PAIRINGS // size)
    games = (games - games * size % 2) or 2
    return None if games == asked or tournament.terms.format == KNOCKOUT else games


def _starting(service: Service, tournament: Tournament, games: int | None) -> Write:
    games, draw = _drawn(tournament, games)
    lapses_at = now() + service.settings.keep_idle_seconds * SECOND
    started = replace(tournament, games=games, lapses_at=lapses_at)
    return lambda db: advancing.start(db, started, draw)


def _field(tournament: Tournament) -> tuple[int, ...]:
    return tuple(n for n, each in enumerate(tournament.entrants) if each.status == ENTERED)


def _drawn(tournament: Tournament, games: int | None) -> tuple[int | None, Draw]:
    """With the number of games that each plays, unless everyone meets once."""
    terms, field = tournament.terms, _field(tournament)
    if len(field) < 2:
        raise Problem(
            "wrong_phase", "A tournament needs two entrants; wait until they have entered"
        )
    if terms.format == KNOCKOUT:
        if games:
            raise Problem.invalid(("games", "is for a round robin; a knockout has best_of"))
        return None, Draw(field, tuple(with_bracket((), field, terms.best_of)))
    if games and games > (most := most_agreed(tournament, field)):
        why = f"must be at most {most}, since registered players entered expecting no more"
        raise Problem.invalid(("games", why))
    games = games or tournament.games
    return games, Draw(field, tuple(round_robin(field, games_each(len(field), games))))


def most_agreed(tournament: Tournament, field: Sequence[int]) -> int:
    """Each game that a registered player doesn't stay for is a loss on their record."""
    accounts = {seat.player_id for number in field for seat in tournament.entrants[number].seats}
    if accounts <= {None, tournament.organiser_id}:
        return 2 * MAX_PAIRINGS
    most = tournament.games or len(field) - 1
    return most if tournament.terms.options.rated else max(most, _LONGEST_DAY)


def _most_games(tournament: Tournament) -> int:
    terms, size = tournament.terms, len(_field(tournament))
    if terms.format == KNOCKOUT:
        return max(size - 1, 0) * terms.best_of
    in_playoff = size * terms.playoff.best_of if terms.playoff else 0
    return min(size * (tournament.games or size - 1) // 2, MAX_PAIRINGS) + in_playoff
