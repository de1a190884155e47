"""Copying all that lasts from a release's Redis into an empty database, in one transaction."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, func, select

from ..common.batches import batches
from ..common.times import now
from ..database.tables import (
    RECORD,
    TOTALS,
    credits,
    games,
    leagues,
    pairings,
    people,
    ratings,
    result_seats,
    results,
    tournaments,
)
from ..games.archive import FINISH, WholeGame, is_for_archive
from ..games.lifetime import expires_at
from ..games.observers import NOTIFY
from ..games.outcome import as_counted, has_counted
from ..games.store.event_log import unpack_events
from ..games.store.games import GameStore
from ..games.table import Table
from ..people.person import league_handle
from ..people.rating import PROVISIONAL_ABOVE
from ..people.rows import find_or_add
from ..results import sums
from ..results.finish import finish
from ..results.leagues import PRIVATE, League, find_league, find_or_add_league
from ..results.ratings import MILLIONTHS, stored_rating
from ..results.rebuild import rebuild, rebuild_ratings, rebuild_sums
from ..results.scoring import result_of
from ..results.unclaimed import released_digest
from ..service import Service
from ..tournaments.advancing import advance
from .checking import check_accounts, check_games, check_ratings, check_results, check_tournaments
from .owners import folding_as_released, give_owners
from .people import Census
from .released import OWN_LEAGUE, Release
from .results import NOTHING, Ledger, period_of, rating_change
from .tournaments import copy_tournament, tournaments_with_draws

Clubs = set[tuple[str | None, str | None]]


def copy_release(db: Connection, service: Service, release: Release) -> str:
    """Says what was copied. Raises StartupError if any of it doesn't read back as it was."""
    clubs = Clubs()
    with folding_as_released():
        census, ledger = _copy_and_check(db, service, release, clubs)
    give_owners(
        db, clubs | {(x.app_id, x.club) for x in census.known.values()}, census.known.values()
    )
    counts = {
        "accounts": len(census.accounts),
        "results": db.scalar(select(func.count()).select_from(results)),
        "records": len(ledger.records),
        "finished games": db.scalar(select(func.count()).select_from(games)),
        "tournaments": db.scalar(select(func.count()).select_from(tournaments)),
    }
    return ", ".join(f"{noun}: {number}" for noun, number in counts.items())


def _copy_and_check(
    db: Connection, service: Service, release: Release, clubs: Clubs
) -> tuple[Census, Ledger]:
    census, store = Census(db, release), service.store(GameStore)
    unfinished = _copy_tournaments(db, store, release, clubs)
    _copy_games(db, service, release, census, unfinished, clubs)
    census.read_leagues(clubs)
    (ledger := Ledger(db, release, census, unfinished)).copy()
    if db.dialect.name == "postgresql":
        db.exec_driver_sql("ANALYZE " + ", ".join(x.name for x in (credits, people, results)))
    rebuild(db)
    _copy_ratings(db, release, census)
    check_accounts(db, release)
    check_results(db, release, census, ledger)
    check_ratings(db, release, census)
    check_tournaments(db, release, unfinished)

    # Those whose scores their tournaments have come first, since the others may end a stage.
    for game_id, place in sorted(unfinished.items(), key=lambda each: not each[1]):
        if game := store.whole(game_id, with_receipts=True):
            _finish_counting(db, release, game, place)
    _carry_on_tournaments(db)
    _balance_ratings(db)
    _date_games_with_no_result(db, service)
    return census, ledger


def _copy_tournaments(
    db: Connection, store: GameStore, release: Release, clubs: Clubs
) -> dict[str, dict[str, Any]]:
    """Gives the games whose ends were still pending, each with any tournament's columns."""
    unfinished: dict[str, dict[str, Any]] = {}
    for job in release.jobs(FINISH, NOTIFY):
        table = store.table(job.subject)
        # The first release had one kind of job for every commit.
        if table and has_counted(table) and (job.kind == FINISH or table.is_counted is None):
            unfinished[table.id] = {}
    for old, draw in tournaments_with_draws(release):
        clubs.add((old.app.id if old.app else None, old.options.club))
        later = copy_tournament(db, old, draw, unfinished)
        awaited = store.tables([each.game_in_play for each in draw.pairings if each.game_in_play])
        unfinished |= later | {table.id: {} for table in awaited if table.finished_at}
    return unfinished


def _copy_games(
    db: Connection,
    service: Service,
    release: Release,
    census: Census,
    unfinished: dict[str, Any],
    clubs: Clubs,
) -> None:
    """Those that are over are stored now, so that nothing counts them again."""
    read = service.store(GameStore).whole
    for batch in batches(sorted(release.found["game"])):
        stored = []
        for game in filter(None, service.together([partial(read, each) for each in batch])):
            table = game.table
            clubs.add((table.app_id, table.options.club))
            if not is_for_archive(service, table):
                continue
            for person in filter(None, map(table.person_in, table.all_seats)):
                census.know(person)
                if table.tournament_id:
                    find_or_add(db, person)  # The tournament may have been deleted.
            if table.id not in unfinished:
                until = expires_at(service, table, now())
                finish(db, game._replace(table=replace(table, expires_at=until)), None, now())
                stored.append(game)
        check_games(db, stored)


def _copy_ratings(db: Connection, release: Release, census: Census) -> None:
    for pool in release.found["pool"]:
        for account_id, rating in release.ratings(pool).items():
            if person := census.id_of(account_id):
                row: dict[str, Any] = stored_rating(rating) | stored_rating(rating, "opening_")
                row["is_established"] = row["deviation"] <= PROVISIONAL_ABOVE * MILLIONTHS
                row["kind"] = db.scalar(select(people.c.kind).where(people.c.id == person))
                db.execute(ratings.insert(), {"person_id": person, "pool": pool, **row})


def _finish_counting(
    db: Connection, release: Release, game: WholeGame, place: dict[str, Any]
) -> None:
    """It ends as any game does. What the release had counted of it leaves the opening balances."""
    table = game.table
    result = result_of(table, [event for _, event in unpack_events(game.log, 0)])
    # The release rated a game in full, however soon it was given up.
    result = result._replace(reached_show=True)
    changes = release.rating_changes(table.game.rules.deal, table.id)
    finish(db, game, result._replace(pool=None) if changes else result, now())
    result_id = db.scalar(select(results.c.id).where(results.c.game_id == table.id))
    if columns := place | ({"pool": table.game.rules.deal} if changes else {}):
        db.execute(results.update().where(results.c.id == result_id), columns)
    for seat in range(len(changes)):
        own = result_seats.update().filter_by(result_id=result_id, seat=seat)
        db.execute(own, rating_change(changes, seat))
    # The release counted a player's game in an app's club in the public club of that name.
    is_private = {"result_id": result_id, "league_id": find_league(db, PRIVATE) or 0}
    for sitter in db.scalars(select(credits.c.person_id).filter_by(**is_private)).all():
        public = find_or_add_league(db, League(None, table.options.club))
        db.execute(credits.update().filter_by(**is_private), {"league_id": public})
        for league_id in (public, find_league(db, PRIVATE)):
            rebuild_sums(db, league_id, [sitter])
    earned = select(credits, leagues.c.handle).join(leagues).where(credits.c.result_id == result_id)
    for credit in db.execute(earned).mappings().all():
        counted = _counted_already(release, table, credit["seat"], credit["handle"])
        balance = NOTHING | {name: -credit[name] for name in counted}
        balance |= {name: credit[name] for name in ("league_id", "person_id", "opponent_id")}
        balance["finished_at"] = period_of(credit["finished_at"])
        db.execute(credits.insert(), balance)
        sums.add(db, balance, is_listed=True)


def _counted_already(release: Release, table: Table, seat: int, league: str) -> tuple[str, ...]:
    person = table.person_in(as_counted(table).seats[seat])
    assert person is not None
    has_record = league == league_handle(person.app_id, person.club)
    is_in_record = has_record and release.has_counted("record", released_digest(person), table.id)
    name = league if person.account_id or person.app_id or person.club else OWN_LEAGUE + person.id
    return TOTALS * release.has_counted("league", name, table.id) + RECORD * is_in_record


def _carry_on_tournaments(db: Connection) -> None:
    """For a score or a withdrawal that a job had yet to act on."""
    waiting: dict[str, list[int]] = {}
    query = select(pairings).where(~pairings.c.is_over, pairings.c.game_id.is_(None))
    for pairing in db.execute(query):
        waiting.setdefault(pairing.tournament_id, []).append(pairing.number)
    for tournament_id, numbers in waiting.items():
        advance(db, tournament_id, numbers, now())


def _balance_ratings(db: Connection) -> None:
    """So that each opening balance, with the changes that results hold, gives the rating."""
    seat = result_seats.c
    is_own = seat.person_id == ratings.c.person_id, results.c.pool == ratings.c.pool
    changes = {
        "value": func.sum(seat.value_change),
        "deviation": func.sum(seat.deviation_change),
        "games": func.count(),
    }
    for name, change in changes.items():
        query = select(func.coalesce(change, 0)).select_from(result_seats.join(results))
        opening = ratings.c[name] - query.where(*is_own).scalar_subquery()
        db.execute(ratings.update().values({f"opening_{name}": opening}))
    ended = select(results.c.finished_at).where(results.c.id == seat.result_id).scalar_subquery()
    db.execute(result_seats.update().where(seat.value_change.is_not(None)).values(rated_at=ended))
    rebuild_ratings(db)


def _date_games_with_no_result(db: Connection, service: Service) -> None:
    """Such as the first release's, which are only in records. They have nothing to expire with."""
    has_result = select(results.c.id).where(results.c.game_id == games.c.id).exists()
    ids = db.scalars(select(games.c.id).where(games.c.expires_at.is_(None), ~has_result)).all()
    for batch in batches(ids):
        for table in service.store(GameStore).tables(batch):
            until = {"expires_at": expires_at(service, table, now())}
            db.execute(games.update().where(games.c.id == table.id), until)
