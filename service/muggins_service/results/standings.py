"""A league's table, in a tournament's order: by rank, by wins within a small tie, and by name.

A person's rank is their game points, wins, spread and plus points.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Subquery,
    and_,
    func,
    null,
    select,
    true,
    tuple_,
    union_all,
)

from ..common import Json
from ..common.paging import Cursor, Page
from ..common.times import NEVER
from ..database import AnyRow, AnySelect
from ..database.tables import TOTALS, credits, people, running_totals, totals
from ..people.account import REGISTERED

# A larger tie stays in order of name, so that a page need not read far beyond itself.
LARGEST_TIE = 4
_RANK = TOTALS[:4]
Line = AnyRow
_rank: Callable[[Line], tuple[int, ...]] = attrgetter(*_RANK)


class Season(NamedTuple):
    league_id: int
    since: int = 0
    until: int = NEVER
    # Whether it is read by the owner of its guests.
    shows_refs: bool = False
    hides_banned: bool = False

    @property
    def is_all_time(self) -> bool:
        return (self.since, self.until) == (0, NEVER)


def count_played(db: Connection, season: Season, most: int) -> int:
    """How many people a table between dates must add up."""
    played = select(totals.c.person_id).where(*_listed(season)).limit(most).subquery()
    return db.scalar(select(func.count()).select_from(played)) or 0


def standings_page(db: Connection, season: Season, limit: int, after: Cursor | None) -> Page[Line]:
    """A cursor holds the last line's rank, and how many lines of that rank have been given."""
    lines = _lines(season, *_listed(season))
    query, given = _in_order(season, lines), after.time if after else 0
    if after:
        query = query.where(tuple_(*lines.c[_RANK]) <= tuple(after.numbers(len(_RANK))))
    # With some on each side of the page, since a tie may reach over its edge.
    skipped = max(given - LARGEST_TIE, 0)
    before = given - skipped
    found = db.execute(query.offset(skipped).limit(before + limit + LARGEST_TIE)).all()
    page = _with_ties_broken(db, season, found)[before : before + limit]
    if len(found) <= before + limit:
        return Page(page, None)
    rank = _rank(page[-1])
    of_that_rank = sum(_rank(line) == rank for line in found[: before + limit])
    of_that_rank += skipped if _rank(found[0]) == rank else 0
    return Page(page, Cursor.of_numbers(of_that_rank, *rank))


def named_lines(db: Connection, season: Season, named: ColumnElement[bool]) -> list[Line]:
    """The lines of these people alone, at a cost that doesn't grow with their league."""
    ids = db.scalars(select(people.c.id).where(named)).all()
    is_named = totals.c.league_id == season.league_id, totals.c.person_id.in_(ids)
    found = db.execute(_in_order(season, _lines(season, *is_named))).all()
    in_order: list[Line] = []
    for tie in _ties(found):
        whole: Sequence[Line] = tie
        # Between dates, finding who else is in a tie would mean adding up the whole league.
        if len(tie) > 1 and season.is_all_time and tie[0].is_listed:
            lines = _lines(season, *_listed(season))
            query = _in_order(season, lines).where(tuple_(*lines.c[_RANK]) == _rank(tie[0]))
            whole = db.execute(query.limit(LARGEST_TIE + 1)).all()
        in_order += _with_ties_broken(db, season, whole) if len(whole) <= LARGEST_TIE else tie
    return [line for line in in_order if line.person_id in ids]


def _listed(season: Season) -> list[ColumnElement[bool]]:
    conditions = [totals.c.league_id == season.league_id, totals.c.is_listed == true()]
    return [*conditions, totals.c.last_played >= season.since] if season.since else conditions


def _lines(season: Season, *whose: ColumnElement[bool]) -> Subquery:
    """Between dates, a line is the running totals at the end less those at the start."""
    if season.is_all_time:
        return select(totals).where(*whose).subquery()
    early, late = running_totals.alias(), running_totals.alias()

    def last_before(moment: int, row: FromClause) -> ColumnElement[bool]:
        when = running_totals.c.finished_at
        query = select(when).where(is_own(running_totals), when < moment).correlate(totals)
        latest = query.order_by(when.desc()).limit(1).scalar_subquery()
        return and_(is_own(row), row.c.finished_at == latest)

    def is_own(row: FromClause) -> ColumnElement[bool]:
        return and_(row.c.person_id == totals.c.person_id, row.c.league_id == season.league_id)

    gained = {name: late.c[name] - func.coalesce(early.c[name], 0) for name in TOTALS}
    return (
        select(totals.c.person_id, totals.c.is_listed, *(x.label(n) for n, x in gained.items()))
        .outerjoin_from(totals, late, last_before(season.until, late))
        .outerjoin(early, last_before(season.since, early))
        .where(*whose, func.coalesce(gained["games"], 0) > 0)
        .subquery()
    )


def _in_order(season: Season, lines: Subquery) -> AnySelect:
    ref = people.c.ref if season.shows_refs else null().label("ref")
    query = select(lines, people.c.name, people.c.kind, ref)
    query = query.join(people, people.c.id == lines.c.person_id)
    query = query.where(~people.c.is_banned) if season.hides_banned else query
    best_first = (lines.c[name].desc() for name in _RANK)
    return query.order_by(*best_first, people.c.folded_name, people.c.id)


def _ties(lines: Sequence[Line]) -> list[list[Line]]:
    """A line that ties with no other is a tie of one."""
    return [list(tied) for _, tied in groupby(lines, _rank)]


def _with_ties_broken(db: Connection, season: Season, lines: Sequence[Line]) -> list[Line]:
    ties = _ties(lines)
    tie_of = {x.person_id: tie for tie in ties if 1 < len(tie) <= LARGEST_TIE for x in tie}
    wins, won, lost = Counter[int](), credits.c, credits.alias().c
    in_season = won.finished_at >= season.since, won.finished_at < season.until
    theirs = won.person_id.in_(tie_of), won.league_id == season.league_id, *in_season
    in_balances = select(won.person_id, won.opponent_id, won.wins).where(
        *theirs, won.result_id.is_(None), won.opponent_id.in_(tie_of)
    )
    query = (
        select(won.person_id, lost.person_id, func.count())
        .where(*theirs, won.wins == 1, lost.games == 1)
        # The sum keeps the database from looking the loser up by anything but the result.
        .where(lost.result_id == won.result_id, lost.league_id + 0 == won.league_id, lost.wins == 0)
        .group_by(won.person_id, lost.person_id)
    )
    for winner, loser, times in db.execute(union_all(query, in_balances)) if tie_of else ():
        wins[winner] += int(times) * (tie_of.get(loser) is tie_of[winner])
    return [line for tie in ties for line in sorted(tie, key=lambda line: -wins[line.person_id])]


def line_json(line: Line) -> Json:
    return {
        "name": line.name,
        "verified": line.kind in REGISTERED,
        "games": line.games,
        "wins": line.wins,
        "losses": line.games - line.wins,
        "skunks": line.skunks,
        "skunked": line.skunked,
        "game_points": line.game_points,
        "spread": line.spread,
        "plus_points": line.plus_points,
        "hand": _mean(line.hand_points, line.hands),
        "crib": _mean(line.crib_points, line.cribs),
        "pegging": _mean(line.pegging_points, line.deals),
        **({"ref": line.ref} if line.ref else {}),
    }


def _mean(points: int, times: int) -> float | None:
    return round(points / times, 2) if times else None
