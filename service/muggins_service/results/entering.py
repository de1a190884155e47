"""A club's single results, as its owner and helpers enter, amend and void them."""

from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import Connection, select

from muggins_engine import Rules

from ..clubs.finding import Club, callers_clubs
from ..clubs.names import seat_named, seat_of
from ..common import Json
from ..common.codec import Codec, encode
from ..common.names import fold_name
from ..common.problems import Problem
from ..database import AnyRow
from ..database.tables import ERASED, corrections, leagues, result_seats, results
from ..games.options import Options
from ..games.table import App, Seat
from ..idempotency import Idempotency, key_reused, request_digest
from ..people.owners import Requester
from .corrections import Corrector, take_back
from .history import rows_by_id
from .ledger import sitter_id, write_result
from .outcomes import Outcome, entered_result, outcome_in
from .scoring import ENTERED, FORFEIT

_RULES: Codec[Rules] = Codec(Rules)
# A seat, and the id of the person in it.
Sitting = tuple[Seat, int]


def enter(
    db: Connection, club: Club, asked: Json, rules: Rules, by: Requester, sent: Idempotency | None
) -> Json:
    """`asked` has `names`, `finished_at` and an outcome."""
    request = request_digest(sent) or None
    if sent and (first := _entered_by(db, sent, by)):
        return first | {"club_id": club.id}
    sitting = [_named(db, club, name) for name in asked["names"]]
    fingerprint = sent and sent.fingerprint
    result_id = _write(db, club, asked, rules, sitting, request=request, fingerprint=fingerprint)
    return _row(db, result_id, by)


def _entered_by(db: Connection, sent: Idempotency, by: Requester) -> Json | None:
    """As it was first entered, even if it has been corrected since."""
    query = select(results.c.id, results.c.fingerprint, corrections.c.result_id)
    query = query.outerjoin(corrections).where(results.c.request == request_digest(sent))
    if (first := db.execute(query).first()) is None:
        return None
    if first.fingerprint != sent.fingerprint:
        raise key_reused()
    return _row(db, first.id, by) | {"id": str(first.result_id or first.id)}


def amend(
    db: Connection, typed_id: str, changes: Json, rules: Rules | None, by: Requester, moment: int
) -> Json:
    old, club = _own_result(db, typed_id, by)
    if old.source != ENTERED:
        detail = "That game was played here, so it can't be amended; void it, and enter another"
        raise Problem("result_fixed", detail)
    asked = {"finished_at": old.finished_at} | _outcome_kept(old, changes) | changes
    rules, before = rules or _RULES.decode(old.packed_rules), _row(db, old.id, by)
    sitting = _reseated(db, club, old.id, changes.get("names"))
    with db.begin_nested() as amendment:
        take_back(db, old.id, Corrector(by.account_id, moment), is_void=False)
        _write(db, club, asked, rules, sitting, id=old.id)
        if (after := _row(db, old.id, by)) == before:
            amendment.rollback()  # As for a repeat, there is nothing to put on record.
    return after


def void(db: Connection, typed_id: str, by: Requester, moment: int) -> None:
    voided = select(corrections.c.league_id).filter_by(result_id=_number(typed_id), is_void=True)
    if league_id := db.scalar(voided):
        _club_run_by(db, league_id, by)
        return
    old, _ = _own_result(db, typed_id, by)
    if old.pool:
        raise Problem("result_fixed", "That game was rated, so its result stands")
    take_back(db, old.id, Corrector(by.account_id, moment), is_void=True)


def _outcome_kept(old: AnyRow, changes: Json) -> Json:
    if changes.get("reason", FORFEIT) != FORFEIT or "scores" in changes:
        return {} if old.reason == FORFEIT else {"scores": old.scores}
    if FORFEIT in (old.reason, changes.get("reason")):
        return {"reason": FORFEIT, "winner": old.winner}
    return {"scores": old.scores}


def _reseated(
    db: Connection, club: Club, result_id: int, names: Sequence[str] | None
) -> list[Sitting]:
    """A name that was in the result still means the same person, in the spelling now given."""
    query = select(result_seats.c.person_id).filter_by(result_id=result_id)
    sitters = db.scalars(query.order_by(result_seats.c.seat)).all()
    before = [(seat_of(db, club.league, sitter), sitter) for sitter in sitters]
    known = {fold_name(seat.name or ""): (seat, sitter) for seat, sitter in before}

    def sitting(name: str) -> Sitting:
        if fold_name(name) not in known:
            return _named(db, club, name)
        seat, sitter = known[fold_name(name)]
        return replace(seat, name=name), sitter

    return list(map(sitting, names)) if names else before


def _named(db: Connection, club: Club, name: str) -> Sitting:
    seat = seat_named(db, club.league, name)
    return seat, sitter_id(db, seat, _app_of(club), club.league.club_key, may_add=True)


def _write(
    db: Connection, club: Club, asked: Json, rules: Rules, sitting: list[Sitting], **columns: object
) -> int:
    seats, sitters = zip(*sitting, strict=True)
    outcome = single_outcome(asked, rules, len(seats))
    if any(sitters.count(each) > 1 for each in sitters if each != ERASED):
        raise Problem.invalid(("names", "two of them are the same member"))
    options = Options(club=club.name, other_club_key=club.league.club_key)
    result = entered_result(outcome, rules, seats, _app_of(club), options, asked["finished_at"])
    return write_result(db, result, sitters, packed_rules=encode(rules), **columns)


def single_outcome(asked: Json, rules: Rules, players: int) -> Outcome:
    outcome, sides = outcome_in(asked, rules), 3 if players == 3 else 2
    if outcome.winner is None:
        raise Problem.invalid(("winner", "is required in a walkover"))
    if (len(outcome.scores) or 2) != sides:
        raise Problem.invalid(("scores", f"must be {sides}: one for each side of {players} names"))
    return outcome


def _app_of(club: Club) -> App | None:
    return App(club.league.app_id, "") if club.league.app_id else None


def _row(db: Connection, result_id: int, by: Requester) -> Json:
    return rows_by_id(db, [result_id], by.account_id)[result_id]


def _number(typed_id: str) -> int:
    return int(typed_id) if typed_id.isascii() and typed_id.isdigit() and len(typed_id) < 18 else 0


def _own_result(db: Connection, typed_id: str, by: Requester) -> tuple[AnyRow, Club]:
    found = db.execute(select(results).filter_by(id=_number(typed_id))).first()
    club = _club_run_by(db, found.league_id if found else None, by)
    assert found is not None
    if found.tournament_id:
        path = f"/v1/tournaments/{found.tournament_id}/pairings/{found.pairing}/result"
        raise Problem("result_fixed", f"That result is a tournament's; change it at {path}")
    return found, club


def _club_run_by(db: Connection, league_id: int | None, by: Requester) -> Club:
    if not (found := callers_clubs(db, by, leagues.c.id == league_id, 1)):
        raise Problem("result_not_found", "No club of yours has that result; see /v1/history")
    if not found[0].is_run_by_caller:
        raise Problem("forbidden", "Only the club's owner and helpers can change its results")
    return found[0]
