from functools import partial

from flask import Response

from ...common import Json
from ...common.problems import Problem
from ...common.times import SECOND, now
from ...http.blueprint import (
    Access,
    Blueprint,
    PathParameter,
    requester_with,
    required_caller,
    service,
)
from ...http.parsing import idempotency, required_credential
from ...http.replies import reply
from ...idempotency import request_digest, scoped
from ...idempotency.once import is_repeat, note_done
from ...people.person import HOME
from ...results.corrections import Corrector
from ...results.outcomes import ENTERED_RESULTS, outcome_in
from .. import schemas, scorekeeping
from ..access import Role
from ..advancing import Place
from ..dealing import change_and_deal
from ..loading import load
from . import ONE, TOURNAMENT_ID, as_it_stands, role_in

routes = Blueprint(
    "pairings",
    tag="tournaments",
    path=TOURNAMENT_ID,
    subpath=PathParameter("pairing", "An index into its `pairings`.", "pairing_not_found"),
    needs_database=True,
)

_RESULT = f"{ONE}/pairings/<int:pairing>/result"
_CHANGE = {
    "answer": schemas.Tournament,
    "access": Access.REQUIRED,
    "problems": ("forbidden", "wrong_phase", "result_fixed"),
    "limit": ENTERED_RESULTS,
    "idempotent": True,
}


@routes.put(_RESULT, body=schemas.PairingResultRequest, **_CHANGE)
def put_pairing_result(body: Json, tournament_id: str, pairing: int) -> Response:
    """Enter, report or correct a pairing's result

    The organiser enters or corrects any, in any order, even after the end. A correction is refused
    once a later game depends on it. On boards an entrant reports their own `scores`, which stand
    once the other side reports the same.

    A later game depends on it once that has a result or a report, or has been dealt online. Until
    then, later pairings are drawn again. In one of home's clubs, any account's key from home can
    correct results too, unless it is an entrant's.
    """
    return _keep_score(Place(tournament_id, pairing), body, is_void=False)


@routes.delete(_RESULT, query=schemas.PairingGameQuery, **_CHANGE)
def void_pairing_result(query: Json, tournament_id: str, pairing: int) -> Response:
    """Void a pairing's result

    The organiser can, unless a later game depends on it. The game is then to be played again.
    """
    return _keep_score(Place(tournament_id, pairing), query, is_void=True)


def _keep_score(place: Place, asked: Json, *, is_void: bool) -> Response:
    hosting, who = service(), required_caller()
    tournament = load(hosting, place.tournament_id)
    role, terms = role_in(tournament, who), tournament.terms
    if who.player and role.entrant is None and tournament.is_homes:
        # Home owns its clubs, so a typo can be put right even when the organiser's token is lost.
        role = Role(role.is_organiser or requester_with(who.player).owner == HOME)
    may_report = terms.is_on_boards and not (is_void or asked.keys() & {"reason", "finished_at"})
    if not role.is_organiser and (role.entrant is None or not may_report):
        detail = "Only the organiser can do that; on boards, an entrant can report their scores"
        raise Problem("forbidden", detail)
    sent = scoped(idempotency("score", place, is_void, asked), required_credential())
    entry = scorekeeping.Entry(
        place,
        None if is_void else outcome_in(asked, terms.rules),
        Corrector(who.player.id if who.player else tournament.organiser_id, now()),
        now() + hosting.settings.keep_idle_seconds * SECOND,
        request_digest(sent),
        *(asked.get(name) for name in ("game", "finished_at", "entrants")),
    )
    write = partial(hosting.database.write, scorekeeping.record, entry)
    if not role.is_organiser and role.entrant is not None:
        write = partial(hosting.database.write, scorekeeping.report, entry, role.entrant)
    if not is_repeat(hosting, sent):
        change_and_deal(hosting, place.tournament_id, write)
        note_done(hosting, sent)
    return reply(as_it_stands(place.tournament_id, who))
