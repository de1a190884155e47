"""What anyone can see of a registered player."""

from collections import deque
from statistics import fmean

from sqlalchemy import Connection, select

from ..common import Json
from ..common.times import rfc3339
from ..database.tables import ratings, result_seats, results
from ..people.rows import person_id
from ..results.ratings import MILLIONTHS, rating_in
from ..results.skill import TREND_GAMES

MAX_HISTORY = 500


def ratings_and_totals(db: Connection, account_id: str) -> Json:
    own, seat = person_id(db, account_id), result_seats.c
    pools = db.execute(select(ratings).filter_by(person_id=own).order_by(ratings.c.pool)).all()
    changes = (
        select(results.c.pool, seat.rated_at, seat.value_change, seat.skill)
        .join_from(result_seats, results)
        .where(seat.person_id == own, seat.rated_at.is_not(None))
        .order_by(seat.rated_at.desc(), seat.result_id.desc())
    )
    values = {pool.pool: pool.value for pool in pools}
    histories: dict[str, list[Json]] = {name: [] for name in values}
    # Backwards from the present rating, since the earliest games may no longer be kept.
    for name, moment, change, skill in db.execute(changes.limit(MAX_HISTORY)):
        value = round(values[name] / MILLIONTHS, 1)
        histories[name].append({"at": rfc3339(moment), "value": value, "skill": skill})
        values[name] -= change
    return {
        **{name: sum(getattr(x, name) for x in pools) for name in ("games", "wins", "losses")},
        "ratings": [
            {"deal": pool.pool, **rating_in(pool).as_json()}
            | {"skill": None if pool.skill is None else round(pool.skill, 1)}
            | {"history": _with_trend(histories[pool.pool][::-1])}
            for pool in pools
        ],
    }


def _with_trend(history: list[Json]) -> list[Json]:
    latest = deque[int](maxlen=TREND_GAMES)
    for point in history:
        if point["skill"] is not None:
            latest.append(point["skill"])
        point["skill_trend"] = round(fmean(latest), 1) if latest else None
    return history
