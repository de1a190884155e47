from http import HTTPStatus

from flask import Response

from ..common import Json
from ..common.problems import Problem
from ..games import removal
from ..games.access import host_of
from ..games.reading import GameNotFound
from ..games.routes import GAME_ID
from ..games.schemas.requests import ProofRequest
from ..games.store.games import GameStore
from ..games.table import APP, Table
from ..http.blueprint import Access, Blueprint, client, required_account, required_caller, service
from ..http.parsing import idempotency, required_credential
from ..http.replies import no_content
from ..idempotency import request_digest, scoped
from ..idempotency.once import is_repeat, note_done
from ..people.callers import is_being_erased, with_secrets
from ..people.person import Person
from ..people.recovery import check_proof
from ..ratelimits.limits import Limit
from .erasing import erase, erasure_job
from .schemas import ForgetRequest

routes = Blueprint("erasure", "Delete a game, an account, or one of an app's guests.", path=GAME_ID)

DELETIONS = Limit("deletions of games", "600 per minute")
ERASURES = Limit("erasures", "60 per minute")
_UNFINISHED = {202: "There is much to erase, and it goes on in the background."}


@routes.delete(
    "/v1/games/<game_id>",
    status=204,
    answer=None,
    access=Access.REQUIRED,
    problems=("host_only",),
    limit=DELETIONS,
    idempotent=True,
)
def delete_game(game_id: str) -> Response:
    """Delete a game

    An app can delete a game of its own, unless it is a tournament's, or someone who is not its
    guest is still playing it. Another host can delete one that is still joining, or was abandoned.
    Its tag and metadata go with it. The result of a finished game stays.
    """
    who, request = required_caller(), request_digest(scoped(idempotency(), required_credential()))

    def check(table: Table) -> None:
        host, result = host_of(service(), table, who, "delete a game"), table.game.result
        is_in_play = not (table.is_joining or result)
        if table.tournament_id:
            raise Problem("forbidden", "A tournament's game is kept")
        if is_in_play and table.has_outsider and host == APP:
            detail = "Someone who is not your guest is playing; delete the game when it is over"
            raise Problem("forbidden", detail)
        if not (host == APP or table.is_joining or (result and result.winner is None)):
            raise Problem("forbidden", "The game has started, so it is kept")

    try:
        removal.delete_game(service(), game_id, check, request)
    except GameNotFound:
        if not (request and service().store(GameStore).deleted_by(game_id) == request):
            raise
    return no_content()


@routes.delete(
    "/v1/me",
    body=ProofRequest,
    status=204,
    answer=None,
    problems=("forbidden",),
    access=Access.REQUIRED,
    idempotent=True,
    other_answers=_UNFINISHED,
    needs_database=True,
)
def delete_account(body: Json) -> Response:
    """Delete your account

    This resigns your games, removes your keys, records, history, ratings, webhook and guests, and
    frees the name. Others keep their figures, against “Deleted player”. An app's games go too, but
    for those that others have begun to play in. It can't be undone, so an account that has a
    password must send it.

    An app's clubs go as well. The `tag`, `metadata` and webhook are removed from the games that you
    hosted, and your name from others' blocks. A tournament of yours that has not started is
    deleted, unless its club has an owner or helper to start it.

    If it takes over five seconds the answer is 202: the key has stopped working, and the rest goes
    on by itself. A repeat with the same `Idempotency-Key` is 202 until it is done.
    """
    sent = scoped(idempotency("delete account"), required_credential())
    try:
        player = required_account()
        ERASURES.spend(service(), client())
        # Redis's copy may still be open, if the first try was cut off.
        player = with_secrets(service(), player)
    except Problem as problem:
        # The key no longer works in a repeat, which is known by the key and the header together.
        if problem.code == "unauthorized" and is_repeat(service(), sent):
            return _reply_erased(not is_being_erased(service(), required_credential()))
        raise
    check_proof(service(), player, body, client(), "erase the account")
    note_done(service(), sent)
    return _reply_erased(erase(service(), Person(player.name, player.id)))


@routes.post(
    "/v1/forget",
    body=ForgetRequest,
    status=204,
    answer=None,
    access=Access.REQUIRED,
    problems=("forbidden",),
    idempotent=True,
    other_answers=_UNFINISHED,
    needs_database=True,
)
def forget_guest(body: Json) -> Response:
    """Erase one of your app's guests

    As deleting an account does. A name that the app has never used is no error. A game's `tag` and
    `metadata` are not searched, so delete any game that has the name in those.
    """
    app = required_account()
    if not app.is_app:
        raise Problem(
            "forbidden",
            "Only an app erases guests one by one; to erase yourself, send DELETE /v1/me",
        )
    sent = scoped(idempotency("forget", body), app.id)
    guest = Person(body.get("name", ""), None, app.id, ref=body.get("ref"))
    if is_repeat(service(), sent):
        return _reply_erased(not service().jobs.has(erasure_job(guest)))
    ERASURES.spend(service(), client())
    is_done = erase(service(), guest)
    note_done(service(), sent)
    return _reply_erased(is_done)


def _reply_erased(is_done: bool) -> Response:
    return no_content(HTTPStatus.NO_CONTENT if is_done else HTTPStatus.ACCEPTED)
