"""Writing a result, and what it is worth to each person in it."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select

from ..database.tables import ERASED, TOTALS, credits, people, result_seats, results
from ..games.table import App, Seat
from ..people.account import VISITOR
from ..people.person import Person
from ..people.rows import find_or_add, house_bot_id, person_id, respell
from . import sums
from .leagues import PUBLIC, League, find_or_add_league, leagues_of, seat_in_club
from .ratings import move_ratings
from .scoring import ENTERED, Result, figures_for, is_handed_over, worth

_ADD_RESULT, _ADD_SEATS, _ADD_CREDITS = results.insert(), result_seats.insert(), credits.insert()
_KIND = select(people.c.kind).where(people.c.id == bindparam("id"))


def sitter_id(
    db: Connection, seat: Seat, app: App | None, club: str | None, *, may_add: bool
) -> int:
    """ERASED for anyone who is not there, and can't be added."""
    if seat.bot and seat.name:
        return house_bot_id(db, seat.bot, seat.name)
    if (person := seat.person(app, club)) is None:
        return ERASED
    return (find_or_add(db, person) if may_add else person_id(db, person.id)) or ERASED


def write_result(db: Connection, result: Result, sitters: Sequence[int], **columns: object) -> int:
    """`sitters` has the id of the person in each seat. Gives the result's id."""
    app_id = (result.app.id or None) if result.app else None
    own_league = League(app_id, result.options.club_key)
    league_id = find_or_add_league(db, own_league, result.options.club)
    changes = move_ratings(db, result, sitters)
    row = {
        "game_id": result.game_id,
        "source": result.source,
        "league_id": league_id,
        "finished_at": result.finished_at,
        "preset": result.preset,
        "reason": result.reason,
        "scores": result.scores,
        "winner": result.winner,
        "kind": None if result.winner is None else result.kind,
        **worth(result, result.winner or 0)._asdict(),
        "is_public": result.options.public,
        "pool": result.pool if changes else None,
        **columns,
    }
    result_id: int = db.execute(_ADD_RESULT, row).inserted_primary_key[0]  # type: ignore[index]
    db.execute(
        _ADD_SEATS,
        [
            {"result_id": result_id, "seat": seat, "person_id": sitter}
            | {"value_change": value, "deviation_change": deviation}
            | {"rated_at": result.finished_at if changes else None}
            for seat, sitter in enumerate(sitters)
            for value, deviation in [changes[seat] if changes else (None, None)]
        ],
    )
    sitting = [seat.person(result.app, own_league.club_key) for seat in result.seats]
    in_club = _members(db, result, league_id, sitting, sitters) if result.options.club else sitters
    for seat in result.pegged:
        person = sitting[seat]
        if person is None or not person.has_results or sitters[seat] == ERASED:
            continue
        if not person.account_id:
            respell(db, sitters[seat], person.name)
        for league in leagues_of(person, app_id):
            if league == PUBLIC and result.source == ENTERED:
                continue  # Nobody vouches for it there.
            ids = in_club if league == own_league else sitters
            credit = {
                "league_id": league_id if league == own_league else find_or_add_league(db, league),
                "person_id": ids[seat],
                "finished_at": result.finished_at,
                "result_id": result_id,
                "seat": seat,
                "opponent_id": _opponent_id(db, result, ids, seat),
                **figures_for(result, seat),
            }
            if credit["league_id"]:
                is_listed = league != PUBLIC or _is_registered(db, person, ids[seat])
                if league == PUBLIC and person.account_id and is_handed_over(result, seat):
                    # Anyone can seat a guest and resign for them, so it is only in the record.
                    credit |= dict.fromkeys(TOTALS, 0)
                db.execute(_ADD_CREDITS, credit)
                sums.add(db, credit, is_listed=is_listed)
    return result_id


def _is_registered(db: Connection, person: Person, sitter: int) -> bool:
    """By the database, since a visitor may have registered during the game."""
    return bool(person.account_id) and db.scalar(_KIND, {"id": sitter}) != VISITOR


def _members(
    db: Connection,
    result: Result,
    league_id: int | None,
    sitting: Sequence[Person | None],
    sitters: Sequence[int],
) -> Sequence[int]:
    """Who gets each seat's result in the club. Two who were merged, but both sat, get their own."""
    ids = list(sitters)
    for seat, person in enumerate(sitting):
        if league_id and person and person.club and sitters[seat] != ERASED:
            is_public = result.options.public and bool(person.account_id)
            is_named = result.source == ENTERED
            into = seat_in_club(
                db, league_id, sitters[seat], is_public=is_public, is_named=is_named
            )
            ids[seat] = sitters[seat] if into in ids else into
    return ids


def _opponent_id(db: Connection, result: Result, sitters: Sequence[int], seat: int) -> int | None:
    """Records have only two-seat games, and a house bot is one opponent whatever it was called."""
    if len(sitters) != 2:
        return None
    bot = result.seats[1 - seat].bot
    return house_bot_id(db, bot, bot.title()) if bot else sitters[1 - seat]
