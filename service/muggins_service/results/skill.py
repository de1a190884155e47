"""Each rated game's Skill, worked out in the background. It tells in a few games who plays well."""

from collections.abc import Mapping
from statistics import fmean

from sqlalchemy import Connection, select

from muggins_strategy.analysis import analyse

from ..common.cpu import TimeSlice
from ..database.tables import ratings, result_seats, results
from ..games.reading import find_game
from ..jobs.store import Job
from ..service import Service

RATE_SKILL = "rate_skill"
# A trend is the mean of this many games.
TREND_GAMES = 20
_MOST_LOOKED_BACK = 500


def store_skill(service: Service, job: Job) -> None:
    # A game is kept again whenever it changes, as it does when someone says "good game".
    if service.database.read(_has_skill, job.subject):
        return
    if loaded := find_game(service, job.subject, after=0):
        game, events = loaded.table.game, (event for _, event in loaded.events)
        seats = analyse(game.rules, game.players, (0, 0), events, TimeSlice().yield_if_due)
        skills = {
            number: each.skill
            for number, each in enumerate(seats)
            if any(decision.stake for decision in each.decisions)
        }
        service.database.write(_store, job.subject, skills)


def _has_skill(db: Connection, game_id: str) -> bool:
    query = select(result_seats.c.skill).join(results).where(results.c.game_id == game_id)
    return any(skill is not None for skill in db.scalars(query))


def _store(db: Connection, game_id: str, skills: Mapping[int, int]) -> None:
    seat = result_seats.c
    query = select(result_seats, results.c.pool).join(results)
    for row in db.execute(query.where(results.c.game_id == game_id, results.c.pool > "")).all():
        is_its = seat.result_id == row.result_id, seat.seat == row.seat
        is_own = ratings.c.person_id == row.person_id, ratings.c.pool == row.pool
        # House bots, and those who have been erased, have no rating.
        if row.seat in skills and db.scalar(select(ratings.c.pool).where(*is_own)):
            db.execute(result_seats.update().where(*is_its), {"skill": skills[row.seat]})
            latest = _latest(db, row.person_id, row.pool)
            trend = {"skill": fmean(latest or [skills[row.seat]]), "skill_games": len(latest)}
            db.execute(ratings.update().where(*is_own), trend)


def _latest(db: Connection, person_id: int, pool: str) -> list[int]:
    seat = result_seats.c
    query = select(seat.skill, results.c.pool).join_from(result_seats, results)
    query = query.where(seat.person_id == person_id, seat.rated_at.is_not(None))
    found = db.execute(query.order_by(seat.rated_at.desc()).limit(_MOST_LOOKED_BACK))
    return [row.skill for row in found if row.pool == pool and row.skill is not None][:TREND_GAMES]
