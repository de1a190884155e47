from flask import Response

from ...clubs.finding import Club
from ...common import Json
from ...common.names import ERASED_NAME, fold_name
from ...common.problems import Problem
from ...common.times import now
from ...games.clubs import with_club
from ...games.options import Options
from ...games.routes import CLUB_PROBLEMS
from ...games.schemas.requests import rules_from
from ...http.blueprint import Access, Blueprint, PathParameter, requester, service
from ...http.parsing import idempotency
from ...http.replies import no_content, reply
from ...idempotency import scoped
from ...people.naming import check_words
from .. import entering, schemas
from ..leagues import OWNER, League
from ..outcomes import ENTERED_RESULTS

routes = Blueprint(
    "results",
    tag="records",
    path=PathParameter(
        "result_id",
        "The `id` of a row of history.",
        "result_not_found",
        ("enter_result", "$response.body#/id"),
        problems=("forbidden", "result_fixed"),
    ),
    needs_database=True,
)

_ONE = "/v1/results/<result_id>"
_CHANGE = {"access": Access.OPTIONAL, "limit": ENTERED_RESULTS}


@routes.post(
    "/v1/results",
    body=schemas.EnterResultRequest,
    status=201,
    answer=schemas.HistoryRow,
    problems=CLUB_PROBLEMS,
    idempotent=True,
    **_CHANGE,
)
def enter_result(body: Json) -> Response:
    """Enter a game that was played elsewhere

    A club's owner and helpers can. A name means the member who has it, or else a new guest of the
    club. A walkover has `reason: "forfeit"` and a `winner` in place of `scores`.

    Where members share a name, it means the registered player, then the club's guest, and then the
    one other member who is so called. The game was to 121, unless you give `rules`.
    """
    by, rules = requester(), rules_from(body)
    sent = scoped(idempotency("enter result", body), f"results of {by.owner}")
    # Before the club is looked for, so that a mistake makes none.
    entering.single_outcome(body, rules, len(body["names"]))
    _check_names(body)
    options = with_club(service(), Options(club=body["club"]), by, runs=True)
    club = Club(League(by.app_id, options.club_key), options.club or "", OWNER)
    asked = {"finished_at": now()} | body
    return reply(service().database.write(entering.enter, club, asked, rules, by, sent), 201)


@routes.patch(_ONE, body=schemas.AmendResultRequest, answer=schemas.HistoryRow, **_CHANGE)
def amend_result(body: Json, result_id: str) -> Response:
    """Amend an entered result

    What you leave out stays as it is. Every table follows at once, and the club's corrections show
    what it was. A tournament's result changes only through its pairing.
    """
    (by := requester()).check_has_owner("amend a result")
    _check_names(body)
    rules = rules_from(body) if "rules" in body else None
    return reply(service().database.write(entering.amend, result_id, body, rules, by, now()))


@routes.delete(_ONE, status=204, answer=None, **_CHANGE)
def void_result(result_id: str) -> Response:
    """Void a result

    Any of a club's that is unrated, whether it was entered or played here. It then counts for
    nothing, and is only in the club's corrections. Asking again changes nothing.
    """
    (by := requester()).check_has_owner("void a result")
    service().database.write(entering.void, result_id, by, now())
    return no_content()


def _check_names(body: Json) -> None:
    names = body.get("names", ())
    different = [name for name in map(fold_name, names) if name != fold_name(ERASED_NAME)]
    if len(set(different)) < len(different):
        raise Problem.invalid(("names", "must all differ"))
    for number, name in enumerate(names):
        check_words(service().settings, name, f"names.{number}")
