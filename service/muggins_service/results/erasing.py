"""Deleting a person from the database. The foreign keys in `tables.py` do most of it."""

from sqlalchemy import Connection, exists, select

from ..database.tables import ERASED, corrections, credits, leagues, people, records, results
from . import sums


def delete_person(db: Connection, person_id: int) -> None:
    """Others keep their figures, against the one person who stands for all the erased."""
    against = select(records).where(records.c.opponent_id == person_id)
    for record in db.execute(against).mappings().all():
        sums.add_to_record(db, {**record, "opponent_id": ERASED})
    # An app's results go with it, but for those that count for someone outside it.
    own = select(leagues.c.id).where(leagues.c.owner_id == person_id)
    counts_outside = exists().where(
        credits.c.result_id == results.c.id, credits.c.league_id.not_in(own)
    )
    db.execute(results.delete().where(results.c.league_id.in_(own), ~counts_outside))
    corrected = select(corrections.c.before_id).where(corrections.c.league_id.in_(own))
    db.execute(results.delete().where(results.c.id.in_(corrected)))
    db.execute(people.delete().where(people.c.id == person_id))
