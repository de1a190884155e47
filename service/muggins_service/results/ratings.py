"""Ratings: shown at a rated game's seats, moved by its result, and listed on the leaderboard."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection, FromClause, Join, exists, func, select, tuple_

from ..common import Json
from ..common.paging import Cursor, Page
from ..common.problems import Problem
from ..common.times import DAY
from ..database import AnyRow
from ..database.tables import ERASED, people, ratings, result_seats
from ..games.observers import GameObserver
from ..games.table import Seat, Table
from ..people.rating import PROVISIONAL_ABOVE, Rating
from ..service import Service
from .rating_model import after_rated_game, house_rating
from .scoring import Result

# Ratings are stored as whole numbers of these, so that their changes add up exactly.
MILLIONTHS = 10**6
# Far more games than a person plays in a day.
_MOST_LOOKED_BACK = 500
EVERYONE = "all"
BOARDS = ("person", "bot", EVERYONE)
RATING = ratings.c.value, ratings.c.deviation, ratings.c.games
_RANK = ratings.c.is_established, ratings.c.value, ratings.c.person_id


class RatingObserver(GameObserver):
    def seated(self, service: Service, table: Table) -> Table:
        if not table.options.rated or table.finished_at:
            return table
        if any(x.name and not (x.is_registered or x.bot or x.is_erased) for x in table.seats):
            detail = "This game is rated, so it is for registered players; join with such a key"
            raise Problem("forbidden", detail)

        def rated(db: Connection) -> tuple[Seat, ...]:
            pool = table.game.rules.deal
            return tuple(replace(x, rating=_rating_at(db, x, pool)) for x in table.seats)

        return replace(table, seats=service.database.read(rated))


def with_ratings(some_people: FromClause, pool: str) -> Join:
    return some_people.outerjoin(
        ratings, (ratings.c.person_id == people.c.id) & (ratings.c.pool == pool)
    )


def rating_in(row: AnyRow | None) -> Rating:
    """From the columns RATING. Without them, a newcomer's."""
    if row is None or row.value is None:
        return Rating()
    return Rating(row.value / MILLIONTHS, row.deviation / MILLIONTHS, row.games)


def rating_of(db: Connection, account_id: str, pool: str) -> Rating:
    query = select(*RATING).select_from(with_ratings(people, pool))
    return rating_in(db.execute(query.where(people.c.handle == account_id)).first())


def _rating_at(db: Connection, seat: Seat, pool: str) -> Rating | None:
    if seat.bot:
        return house_rating(pool, seat.bot)
    return rating_of(db, seat.player_id, pool) if seat.player_id else None


def move_ratings(db: Connection, result: Result, sitters: Sequence[int]) -> list[tuple[int, int]]:
    """From where they stand now. Gives each seat's change of value and of deviation, if rated."""
    if result.pool is None or ERASED in sitters:
        return []
    first, second = (_rating_at(db, seat, result.pool) or Rating() for seat in result.seats)
    # A house bot is a fixed point, and in league with nobody.
    is_house_game = any(seat.bot for seat in result.seats)
    met = 0 if is_house_game else _met_on_the_day(db, sitters, result.finished_at)
    rate = partial(after_rated_game, met_today=met, was_played_out=result.reached_show)
    after = rate(first, second) if result.winner == 0 else rate(second, first)[::-1]
    return [
        (0, 0)
        if seat.bot
        else _move(db, seat, sitters[n], result.pool, old, after[n], n == result.winner)
        for n, (seat, old) in enumerate(zip(result.seats, (first, second), strict=True))
    ]


def _met_on_the_day(db: Connection, sitters: Sequence[int], moment: int) -> int:
    """In rated games, on that day in UTC."""
    own, theirs, start = result_seats.c, result_seats.alias().c, moment - moment % DAY
    today = select(own.result_id).where(own.person_id == sitters[0], own.rated_at >= start)
    latest = today.order_by(own.rated_at.desc()).limit(_MOST_LOOKED_BACK).subquery()
    is_shared = theirs.result_id == latest.c.result_id, theirs.person_id + 0 == sitters[1]
    return (
        db.scalar(select(func.count()).select_from(latest).where(exists().where(*is_shared))) or 0
    )


def stored_rating(rating: Rating, prefix: str = "") -> dict[str, int]:
    return {
        f"{prefix}value": round(rating.value * MILLIONTHS),
        f"{prefix}deviation": round(rating.deviation * MILLIONTHS),
        f"{prefix}games": rating.games,
    }


def _move(
    db: Connection, seat: Seat, person_id: int, pool: str, old: Rating, new: Rating, has_won: bool
) -> tuple[int, int]:
    before, after = stored_rating(old), stored_rating(new)
    row = after | {"is_established": after["deviation"] <= PROVISIONAL_ABOVE * MILLIONTHS}
    is_own = ratings.c.person_id == person_id, ratings.c.pool == pool
    tally = ratings.c.wins if has_won else ratings.c.losses
    if not db.execute(ratings.update().where(*is_own).values({tally: tally + 1}), row).rowcount:
        kind = "bot" if seat.is_bot_account else "person"
        whose = {"person_id": person_id, "pool": pool, "kind": kind, tally.name: 1}
        db.execute(ratings.insert(), {**whose, **row, **stored_rating(old, "opening_")})
    return after["value"] - before["value"], after["deviation"] - before["deviation"]


def leaderboard_page(
    db: Connection, pool: str, board: str, limit: int, after: Cursor | None
) -> Page[Json]:
    """A cursor holds how many have been listed, and the last one's place and rank."""
    query = select(people.c.name, ratings).join_from(ratings, people).where(ratings.c.pool == pool)
    query = query.where(~people.c.is_banned)
    if board != EVERYONE:
        query = query.where(ratings.c.kind == board)
    place, figure = 0, None
    if after:
        place, is_established, value, person_id = after.numbers(4)
        query = query.where(tuple_(*_RANK) < (bool(is_established), value, person_id))
        figure = _as_shown(is_established, value)
    rows = db.execute(query.order_by(*(each.desc() for each in _RANK)).limit(limit + 1)).all()
    start, items = after.time if after else 0, []
    for number, row in enumerate(rows[:limit], start + 1):
        if figure != (figure := _as_shown(row.is_established, row.value)):
            place = number
        rating = rating_in(row).as_json()
        items.append({"place": place, "name": row.name, "kind": row.kind, "rating": rating})
    if len(rows) <= limit:
        return Page(items, None)
    last = rows[limit - 1]
    rank = int(last.is_established), last.value, last.person_id
    return Page(items, Cursor.of_numbers(start + limit, place, *rank))


def _as_shown(is_established: int, value: int) -> tuple[bool, float]:
    return bool(is_established), Rating(value / MILLIONTHS).as_json()["value"]
