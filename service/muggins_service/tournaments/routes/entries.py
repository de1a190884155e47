from flask import Response

from ...common import Json
from ...common.problems import Problem
from ...games.routes import secret_idempotency
from ...http.blueprint import (
    Access,
    Blueprint,
    client,
    requester,
    requester_with,
    required_caller,
    service,
)
from ...http.paging import LISTS
from ...http.parsing import idempotency, required_credential
from ...http.replies import reply
from ...idempotency import scoped
from ...idempotency.once import is_repeat, note_done
from ...people.callers import Caller
from .. import entering, organising, schemas
from ..loading import load
from . import ONE, TOURNAMENT_ID, as_it_stands, role_in

routes = Blueprint("entries", tag="tournaments", path=TOURNAMENT_ID, needs_database=True)

_NO_PLACE = ("forbidden", "wrong_phase", "name_taken", "limit_reached")


@routes.post(
    f"{ONE}/join",
    body=schemas.EnterRequest,
    answer=schemas.EnteredTournament,
    access=Access.OPTIONAL,
    problems=("blocked", "code_not_found", "not_allowed", *_NO_PLACE),
    idempotent=True,
)
def join_tournament(body: Json, tournament_id: str) -> Response:
    """Enter an open tournament

    `GET /v1/codes/{code}` gives the id for a code. With a registered player's key the entrant is
    `verified`, and with the key of the tournament's app, one of that app's guests.

    It also takes a place that is held in your name: one that your partner entered, or on boards
    one that the organiser did. That works after entries have closed, with the `code`.

    On boards, the latest to take a listed place has it, and can only report scores. That is refused
    while entries are open with `approval`, and to an address that had an entry removed. A club
    member's place that is an account's needs that account's key.

    One address makes at most 64 entries. Someone who withdraws can enter again before the start.
    Once the organiser has withdrawn someone, further entries from their address are `pending`.
    """
    by = requester()
    sent = secret_idempotency("join tournament", body, by.player)
    return _reply_entered(tournament_id, entering.join(service(), tournament_id, body, by, sent))


@routes.post(
    f"{ONE}/accept",
    body=schemas.AcceptEntryRequest,
    answer=schemas.EnteredTournament,
    access=Access.REQUIRED,
    problems=("forbidden", "blocked", "not_allowed", "wrong_phase", "limit_reached"),
    idempotent=True,
)
def accept_tournament(body: Json, tournament_id: str) -> Response:
    """Accept an invitation to a tournament

    With the invited player's key. To decline, withdraw.
    """
    who, sent = required_caller(), scoped(idempotency("accept", body), required_credential())
    if who.player is None:
        role_in(load(service(), tournament_id), who)  # Refuses a token that is not of this one.
        raise Problem("forbidden", "An invitation is accepted with the invited player's key")
    return _reply_entered(
        tournament_id,
        entering.accept(service(), tournament_id, body, requester_with(who.player), sent),
    )


@routes.post(
    f"{ONE}/entrants",
    body=schemas.EntrantRequest,
    answer=schemas.AddedEntrant,
    access=Access.REQUIRED,
    problems=("blocked", "not_allowed", *_NO_PLACE),
    limit=entering.ENTRIES,
    idempotent=True,
)
def add_entrant(body: Json, tournament_id: str) -> Response:
    """Add an entrant to a tournament

    The organiser can, whether or not entries are open. After the start, a round robin draws its
    remaining games again, for as long as that is fair to everyone. It then takes no house bots.

    Everyone plays one game more if they were all to meet once, or if the field is now odd and so is
    `games`. It is too late if anyone has begun their last game; if everyone would play one more,
    but someone has left or `games` can't be raised; or if some two would have to meet more often
    than others.
    """
    who = required_caller()
    sent = scoped(idempotency("add entrant", tournament_id, body), required_credential())
    adding = body, who, requester_with(who.player), sent, is_repeat(service(), sent)
    token, *partners = organising.add(service(), tournament_id, *adding)
    note_done(service(), sent)
    tokens = {"token": token, "partner_token": next(iter(partners), None)}
    return reply({"tournament": as_it_stands(tournament_id, who), **tokens})


@routes.post(
    f"{ONE}/approve",
    body=schemas.ApproveRequest,
    answer=schemas.Tournament,
    access=Access.REQUIRED,
    problems=_NO_PLACE,
    limit=LISTS,
    idempotent=True,
)
def approve_entry(body: Json, tournament_id: str) -> Response:
    """Approve an entry

    The organiser lets in an entrant who is `approvable`: one who is `pending`, or was removed
    before they had any games. To refuse an entry, withdraw it.
    """
    who = required_caller()
    organising.approve(service(), tournament_id, body["entrant"], who, client())
    return reply(as_it_stands(tournament_id, who))


@routes.post(
    f"{ONE}/withdraw",
    body=schemas.WithdrawRequest,
    answer=schemas.Tournament,
    access=Access.REQUIRED,
    problems=("forbidden", "wrong_phase"),
    limit=LISTS,
    idempotent=True,
)
def withdraw_from_tournament(body: Json, tournament_id: str) -> Response:
    """Withdraw from a tournament

    This resigns any game in play, and forfeits the rest. The organiser can withdraw anyone, who
    then can't enter again; but can't resign their rated game, which is played out.
    """
    who = required_caller()
    organising.withdraw(service(), tournament_id, who, body.get("entrant"))
    return reply(as_it_stands(tournament_id, who))


def _reply_entered(tournament_id: str, token: str) -> Response:
    return reply({"tournament": as_it_stands(tournament_id, Caller(token=token)), "token": token})
