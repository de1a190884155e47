import logging
from functools import cache

from flask import Response, request

from muggins_engine import preset

from ..common import Json
from ..common.names import fold_name
from ..common.problems import Problem
from ..common.times import rfc3339
from ..games.schemas.requests import PoolQuery
from ..http.blueprint import Access, Blueprint, PathParameter, client, required_account, service
from ..http.guards import is_api_key, sender
from ..http.home import is_over_tls
from ..http.paging import LISTS, cursor_in, page_json
from ..http.parsing import idempotency, required_credential
from ..http.replies import no_content, reply
from ..people import accounts
from ..people.account import Player
from ..people.callers import with_secrets
from ..people.store.online import OnlineStore
from ..results.ratings import rating_of
from ..results.waiting import wait_for_results
from . import editing, keys, registration, schemas, signing_in
from .directory import players_page
from .keys import Issued, KeyRequest
from .profiles import ratings_and_totals
from .qr import qr_rows

log = logging.getLogger(__name__)

routes = Blueprint(
    "players",
    "Accounts, for people and bots who want a name of their own, and for apps.",
    path=PathParameter("name", "A registered player's.", "player_not_found"),
    subpath=PathParameter("key_id", "The key's `id`.", "key_not_found"),
    needs_database=True,
)

_SECRETS = {"password", "current_password", "new_password", "recovery_code"}


@routes.post(
    "/v1/players",
    body=schemas.RegisterRequest,
    status=201,
    answer=schemas.PlayerKey,
    problems=("name_taken", "forbidden"),
    idempotent=True,
)
def register_player(body: Json) -> Response:
    """Make an account

    Send the key as the credential when you create or join a game under this name. The seat can then
    be played with any of the account's keys, and its results are the account's. A game that is
    created with an app's key belongs to the app.

    A password has 15 to 256 characters, and one that is easy to guess is refused. The names
    `admin`, `administrator`, `moderator`, `muggins`, `operator`, `support`, `system`, `Deleted
    player` and the house bots' are reserved. An app's `Idempotency-Key`s go with its present key,
    so they need not be long or random.
    """
    _warn_if_in_clear(body)
    sent = idempotency("register", secret=True)
    return _reply_key(
        registration.register(service(), body, client(), sent, is_open=_is_open()), 201
    )


@routes.get("/v1/players", query=schemas.PlayersQuery, answer=schemas.PlayerList, limit=LISTS)
def list_players(query: Json) -> Response:
    """List registered people and bots

    In order of name. Apps and visitors are not listed.

    A player is `online` while their key or account ticket holds a stream or a long poll open, and
    for two seconds after; or for up to 30, if the worker that held it dies.
    """
    wait_for_results(service(), lambda table: table.options.rated)
    return reply(page_json(*players_page(service(), query, cursor_in(query))))


@routes.get("/v1/players/<text:name>", answer=schemas.Profile, limit=LISTS)
def get_player(name: str) -> Response:
    """See a registered player's profile

    Their ratings over time, and the totals of their rated games.
    """
    player = None if "\0" in name else accounts.with_name(service(), name)
    if player is None or player.is_app:
        raise Problem("player_not_found", "Nobody is registered by that name; see /v1/players")
    _wait_for_ratings(player)
    (online := service().store(OnlineStore)).drop_lapsed()
    shown = _who(player) | {"online": online.has(fold_name(player.name))}
    return reply(shown | service().database.read(ratings_and_totals, player.id))


@routes.post(
    "/v1/keys",
    body=schemas.SignInRequest,
    status=201,
    answer=schemas.PlayerKey,
    problems=("forbidden", "limit_reached"),
    idempotent=True,
)
def sign_in(body: Json) -> Response:
    """Sign in

    The answer is a new key for this device. With a recovery code, send an `Idempotency-Key`: if the
    answer is lost, a repeat is the only way to learn the new key and code.

    A recovery code's case and dashes don't matter. An account that has 20 keys loses the oldest
    when it signs in by password.

    An address has ten wrong passwords an hour for each account, or two while that account has had
    fifty in all. Keys, links and recovery codes work whatever happens.
    """
    _warn_if_in_clear(body)
    sent = idempotency("sign in", secret=True)
    return _reply_key(signing_in.sign_in(service(), body, client(), sent), 201)


@routes.get("/v1/me", query=PoolQuery, answer=schemas.Account, access=Access.REQUIRED)
def get_account(query: Json) -> Response:
    """See your account"""
    return reply(_account_json(with_secrets(service(), required_account()), query["deal"]))


@routes.patch(
    "/v1/me",
    body=schemas.AccountChangeRequest,
    answer=schemas.Account,
    access=Access.REQUIRED,
    problems=("forbidden", "name_taken"),
    idempotent=True,
)
def change_account(body: Json) -> Response:
    """Change your name, password or blocks

    If the account has a password, anything but `blocked` needs `current_password` or
    `recovery_code`. A block doesn't change a table or a tournament at which you both have a place
    already.

    An app or an organiser counts as having a place. Whatever would give a place to someone who is
    blocked is refused as `blocked`.

    An account that has no recovery code gets one with its first password. If it has one, send that
    as `recovery_code` with the first password. Otherwise signing in with the code removes the
    password, which a thief might have set.
    """
    _warn_if_in_clear(body)
    player, plain = required_account(), {x: body[x] for x in body.keys() - _SECRETS}
    may_give_code = bool(body.keys() - {"name", "blocked"})
    # A fingerprint is a quick hash, so no secret goes into it.
    sent = idempotency("account", plain, sorted(body), secret=may_give_code)
    player, code = editing.edit(service(), player, body, client(), sent, is_open=_is_open())
    return reply(_account_json(player, preset().deal) | {"recovery_code": code})


@routes.post(
    "/v1/me/link",
    body=schemas.LinkRequest,
    status=201,
    answer=schemas.DeviceLink,
    access=Access.REQUIRED,
    problems=("limit_reached",),
    idempotent=True,
)
def create_link(body: Json) -> Response:
    """Get a link that signs another device in

    It works once, within ten minutes, and while this key does.
    """
    player, sent = required_account(), idempotency("link", secret=True)
    link, until = signing_in.make_link(service(), player, client(), sent)
    drawn = {"qr": qr_rows(body["qr_prefix"] + link)} if "qr_prefix" in body else {}
    return reply({"link": link, "expires_at": rfc3339(until)} | drawn, 201)


@routes.get("/v1/me/keys", answer=schemas.AccountKeys, access=Access.REQUIRED)
def list_keys() -> Response:
    """List your keys

    Each device that is signed in has one. There are at most 20.
    """
    player = required_account()
    items = [
        {"id": key.id, "device": key.device, "created_at": rfc3339(key.issued_at)}
        | {"current": key == player.key}
        for key in player.keys
    ]
    return reply({"items": items})


@routes.delete(
    "/v1/me/keys/<key_id>",
    status=204,
    answer=None,
    access=Access.REQUIRED,
    problems=("forbidden",),
    idempotent=True,
)
def end_key(key_id: str) -> Response:
    """Sign a device out

    Its key stops working, and so do its streams and the tokens, tickets and webhook that it
    obtained. An account with no password or recovery code can't end its last key.

    That includes the tokens of guests whom it seated, but not those of a tournament's named
    entrants.
    """
    keys.end_key(service(), required_account(), key_id, client(), idempotency("end key", key_id))
    return no_content()


@routes.post(
    "/v1/me/key",
    body=schemas.NewKeyRequest,
    answer=schemas.PlayerKey,
    access=Access.REQUIRED,
    idempotent=True,
)
def rotate_key(body: Json) -> Response:
    """Replace all your keys with one

    The old ones stop working, and so do their streams and the tokens, tickets and webhook that they
    obtained. The new key plays the account's seats. Send an `Idempotency-Key`: if the answer is
    lost, a repeat with it and the old key is given the new one.
    """
    old_key, asked = required_credential(), KeyRequest(idempotency("rotate", secret=True), None)
    return _reply_key(keys.replace_all(service(), old_key, client(), asked))


def _is_open() -> bool:
    settings = service().settings
    return settings.registration or is_api_key(request.environ.get("HTTP_X_API_KEY"), settings)


def _warn_if_in_clear(body: Json) -> None:
    environ, settings = request.environ, service().settings
    is_exposed = sender(environ, settings).is_public and not is_over_tls(environ, settings)
    if is_exposed and body.keys() & _SECRETS:
        _warn_once()


@cache
def _warn_once() -> None:
    log.warning(
        "A password has come from a public address with no sign of TLS. Serve through a trusted "
        "proxy that has TLS and sends X-Forwarded-Proto; see docs/operations.md"
    )


def _reply_key(issued: Issued, status: int = 200) -> Response:
    player, key_id, key, code = issued
    shown = {"name": player.name, "kind": player.kind, "key": key}
    return reply(shown | {"id": key_id, "recovery_code": code}, status)


def _wait_for_ratings(player: Player) -> None:
    wait_for_results(service(), lambda x: x.options.rated and player.id in x.account_ids)


def _who(player: Player) -> Json:
    return {"name": player.name, "kind": player.kind, "created_at": rfc3339(player.created_at)}


def _account_json(player: Player, deal: str) -> Json:
    _wait_for_ratings(player)
    is_rated = not (player.is_app or player.is_visitor)
    rating = service().database.read(rating_of, player.id, deal) if is_rated else None
    webhook = player.webhook and {"url": player.webhook.url, "events": player.webhook.events}
    return _who(player) | {
        "rating": rating and rating.as_json(),
        "blocked": player.blocked,
        "webhook": webhook,
        "has_password": player.secrets.password_hash is not None,
        "has_recovery_code": player.secrets.recovery_digest is not None,
        "recovery_code": None,
    }
