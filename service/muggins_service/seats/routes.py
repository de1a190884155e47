from flask import Response

from ..common import Json
from ..games.routes import GAME_ID, reply_update, secret_idempotency
from ..games.schemas import answers
from ..http.blueprint import (
    Access,
    Blueprint,
    PathParameter,
    requester_with,
    required_caller,
    service,
)
from ..http.parsing import idempotency
from ..http.request_fields import EmptyRequest
from . import absence, filling, invitations, leaving, schemas

routes = Blueprint(
    "seats",
    "Answer an invitation, leave, go on without someone, and as the host change who sits where.",
    path=GAME_ID,
    subpath=PathParameter("seat", "The seat's number, from 0.", "seat_not_found"),
)


@routes.post(
    "/v1/games/<game_id>/accept",
    body=schemas.AcceptRequest,
    answer=answers.JoinedGame,
    access=Access.REQUIRED,
    problems=("game_finished", "wrong_phase", "not_allowed", "blocked"),
    idempotent=True,
)
def accept_invitation(body: Json, game_id: str) -> Response:
    """Accept an invitation

    With the invited player's key, or in a rematch their token from the game before. The game
    starts when the table is full.
    """
    who = required_caller()
    sent = secret_idempotency("accept", body, who.player)
    update, token = invitations.accept(service(), game_id, who, body.get("auto", {}), sent)
    return reply_update(update, token=token)


@routes.post(
    "/v1/games/<game_id>/decline",
    body=schemas.DeclineRequest,
    answer=answers.Update,
    access=Access.REQUIRED,
    problems=("game_finished", "wrong_phase"),
    idempotent=True,
)
def decline_invitation(body: Json, game_id: str) -> Response:
    """Decline an invitation

    This ends a two-seat game as `abandoned`. In a larger one the seat is left open. The answer is
    a spectator's.
    """
    who, sent = required_caller(), idempotency("decline", body)
    return reply_update(invitations.decline(service(), game_id, who, body.get("reason"), sent))


@routes.post(
    "/v1/games/<game_id>/leave",
    body=schemas.LeaveRequest,
    answer=answers.Update,
    access=Access.REQUIRED,
    problems=("stale_move", "seq_ahead"),
    idempotent=True,
)
def leave_game(body: Json, game_id: str) -> Response:
    """Leave a game

    Before the start the seat opens again, under the same code, but the host's leaving cancels the
    game. In play the game's `on_leave` says what happens. After the end the seat is marked `left`,
    and a rematch has it open. Once the seat is open or a bot's, your credential no longer opens it.

    Leaving a rematch before you have asked for it or moved abandons it, where it would otherwise
    resign. If you leave a finished game whose rematch has begun, the answer has its `rematch_id`:
    leave that too.
    """
    who = required_caller()
    sent = idempotency("leave", body, who.seat)
    return reply_update(leaving.leave(service(), game_id, who, body.get("seen"), sent))


_WITHOUT_THEM = ("not_away", "not_allowed", "game_finished")


@routes.post(
    "/v1/games/<game_id>/replace_away",
    body=EmptyRequest,
    answer=answers.Update,
    access=Access.REQUIRED,
    problems=(*_WITHOUT_THEM, "limit_reached"),
    idempotent=True,
)
def replace_away(body: Json, game_id: str) -> Response:
    """Give the seats that are away to a house bot

    Any other seat may, or the game's app. The bot is the one in `on_leave`, or else `club`. Whoever
    was away can take the seat back until the game is over. If they don't, it counts for them as
    if they had left.
    """
    who, sent = required_caller(), idempotency("replace_away")
    return reply_update(absence.go_on_without(service(), game_id, who, sent, plays_on=True))


@routes.post(
    "/v1/games/<game_id>/call_off",
    body=EmptyRequest,
    answer=answers.Update,
    access=Access.REQUIRED,
    problems=_WITHOUT_THEM,
    idempotent=True,
)
def call_off(body: Json, game_id: str) -> Response:
    """Call off a game that waits on someone who is away

    An opponent may, or the game's app. It ends as `abandoned`, and counts for nobody.
    """
    who, sent = required_caller(), idempotency("call_off")
    return reply_update(absence.go_on_without(service(), game_id, who, sent, plays_on=False))


@routes.post(
    "/v1/games/<game_id>/return",
    body=schemas.ReturnRequest,
    answer=answers.Update,
    access=Access.REQUIRED,
    problems=("game_finished", "not_allowed", "limit_reached", "name_taken"),
)
def return_to_game(body: Json, game_id: str) -> Response:
    """Say that you are here

    If the game awaits you, your `away_seconds` start again. If a house bot has had your cards
    while you were away, you take them back, with the switches in `auto`. If you have left a
    finished game, you are in its rematch after all. It is safe to repeat.
    """
    who, switches = required_caller(), body.get("auto", {})
    return reply_update(absence.come_back(service(), game_id, who, switches))


@routes.put(
    "/v1/games/<game_id>/seats/<int:seat>",
    body=schemas.FillSeatRequest,
    answer=schemas.FilledSeat,
    access=Access.REQUIRED,
    problems=(
        "no_database",
        *("host_only", "not_allowed", "blocked", "not_found"),
        *("game_finished", "wrong_phase", "name_taken", "limit_reached", "stale_move"),
    ),
    idempotent=True,
)
def fill_seat(body: Json, game_id: str, seat: int) -> Response:
    """Fill or clear a seat

    Before the start, the host can put `{}`, a `bot` or an `invite` in any seat but their own,
    in place of whoever is there. An app can also put a `name`, and in play can hand one of its
    guests' seats to a `bot` or another `name`.
    """
    seen = body.pop("seen", None)
    who, asked = required_caller(), (seat, body)
    # Only the answer to a name holds a token.
    sent = (
        secret_idempotency("fill", asked, who.player)
        if "name" in body
        else idempotency("fill", asked)
    )
    by = requester_with(who.player)
    update, token = filling.fill(service(), game_id, who, seat, body, seen, by, sent)
    return reply_update(update, token=token)
