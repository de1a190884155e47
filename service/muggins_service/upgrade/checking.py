"""Reading the copy back, to compare it with Redis before anything is removed from there."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence

from sqlalchemy import Connection, bindparam, select

from ..common.names import ERASED_NAME, fold_name
from ..database.tables import (
    RECORD,
    TOTALS,
    credits,
    people,
    records,
    result_seats,
    results,
    running_totals,
    totals,
)
from ..games.archive import WholeGame
from ..people import account_rows
from ..results import stored_games
from ..results.ratings import rating_of, stored_rating
from ..settings import StartupError
from ..tournaments import rows
from .people import Census, as_player
from .released import Release
from .results import Ledger, period_of, rating_change
from .tournaments import tournaments_with_draws

_PERSON = bindparam("person", type_=people.c.id.type)
_LEAGUES = bindparam("leagues", type_=people.c.id.type, expanding=True)
_SAME = ("winner", "kind", "reason", "preset", "is_public")
_HISTORY = (
    select(*results.c["game_id", "finished_at", "scores"], credits.c.seat)
    .add_columns(result_seats.c.value_change, *results.c[_SAME])
    .select_from(credits.join(results).join(result_seats))
    .where(credits.c.person_id == _PERSON, credits.c.league_id.in_(_LEAGUES))
    .where(result_seats.c.seat == credits.c.seat, result_seats.c.person_id == _PERSON)
)
_RECORD = (
    select(people.c.name, *records.c[RECORD])
    .join_from(records, people, people.c.id == records.c.opponent_id)
    .where(records.c.person_id == _PERSON, records.c.league_id.in_(_LEAGUES))
)
_TOTALS, _RUNNING = (
    select(table).where(table.c.person_id == _PERSON, table.c.league_id.in_(_LEAGUES))
    for table in (totals, running_totals)
)


def _check(what: str, copy: object, original: object) -> None:
    if copy != original:
        raise StartupError(
            f"the upgrade's copy of {what} is not as Redis has it, so nothing has been changed; "
            "go on with the earlier release, and report this as a bug"
        )


def check_accounts(db: Connection, release: Release) -> None:
    for old in release.accounts():
        _check(f"the account {old.id}", account_rows.with_name(db, old.name), as_player(old))


def check_games(db: Connection, some: Sequence[WholeGame]) -> None:
    stored = {x.table.id: x for x in stored_games.load(db, [each.table.id for each in some])}
    for table, log, _ in some:
        copy = stored.get(table.id)
        _check(f"the game {table.id}", copy and (copy.table.game, copy.log), (table.game, log))


def check_tournaments(db: Connection, release: Release, unfinished: Container[str | None]) -> None:
    for old, draw in tournaments_with_draws(release):
        copy, what = rows.draw_of(db, old.id), f"the tournament {old.id}"
        head = rows.head_of(db, old.id)
        _check(what, head and len(rows.entrants_of(db, head)), len(old.entrants))
        _check(what, (copy.field, len(copy.pairings)), (draw.field, len(draw.pairings)))
        for new, was in zip(copy.pairings, draw.pairings, strict=True):
            scores = tuple((*score, x) for x, score in was.scored_games if x not in unfinished)
            copied = *new[:5], tuple(each[:5] for each in new.scores), new.is_over, new.winner
            _check(what, copied, (*was[:5], scores, was.is_over, was.winner))


def check_ratings(db: Connection, release: Release, census: Census) -> None:
    for pool in release.found["pool"]:
        for account_id, rating in release.ratings(pool).items():
            if census.id_of(account_id):
                copy = rating_of(db, account_id, pool)
                _check(f"the rating of {account_id}", stored_rating(copy), stored_rating(rating))


def check_results(db: Connection, release: Release, census: Census, ledger: Ledger) -> None:
    for history, (person, leagues) in ledger.places.items():
        whose = {"person": person, "leagues": list(leagues)}
        rows_now = {
            x.game_id: (x.finished_at, x.seat, x.scores, x.value_change, *x[-len(_SAME) :])
            for x in db.execute(_HISTORY, whose)
        }
        rows_then = {
            x.game_id: (at, seat, list(x.scores), change, x.winner, *x.words, x.is_public)
            for at, x in release.history(history)
            if x.game_id not in ledger.unfinished
            for seat in [x.seat_of(history)]
            for change in [rating_change(x.rating_changes, seat)["value_change"]]
        }
        _check(f"the history {history}", rows_now, rows_then)
        record = release.record(ledger.records[history]) if history in ledger.records else []
        record_then = ((ERASED_NAME if census.is_gone(x) else x.name, *rest) for x, rest in record)
        record_now = db.execute(_RECORD, whose)
        _check(f"the record {history}", _by_name(record_now), _by_name(record_then))
    for league, members in census.members.items():
        for member in members.values():
            whose = {"person": census.id_of(member.handle), "leagues": [census.league_id(league)]}
            in_all = [[x[name] for name in TOTALS] for x in db.execute(_TOTALS, whose).mappings()]
            _check(f"the league {league}", in_all, [member.totals])
            running = db.execute(_RUNNING.order_by(running_totals.c.finished_at), whose).mappings()
            copy = {period_of(x["finished_at"]): [x[name] for name in TOTALS] for x in running}
            for period, then in release.running_totals(league, member.number):
                _check(f"the league {league}", copy.get(period), then)


def _by_name(record: Iterable[Sequence[object]]) -> object:
    found = defaultdict[str, Counter[str]](Counter)
    for name, *counts in record:
        found[fold_name(str(name))].update(dict(zip(RECORD, counts, strict=True)))
    return {name: counts for name, counts in found.items() if any(counts.values())}
