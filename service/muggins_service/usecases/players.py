"""Registered players and their keys."""

import hmac
import secrets

from ..model.credentials import Attempt, Caller, digest, player_id_in, player_key, secret_behind
from ..model.names import name_key
from ..model.players import Player, player_id
from ..model.problems import Problem
from ..model.times import now
from ..store.requests import REMEMBERED_FOR, Destination
from .repeats import key_digest, key_reused
from .service import Service


def identify(service: Service, credential: str) -> Caller:
    """A key is checked here; a token can only be checked against a game."""
    if player_id_in(credential):
        return Caller(player_id=authenticate(service, credential).id)
    return Caller(token=credential)


def authenticate(service: Service, key: str) -> Player:
    player = _claimed_by(service, key)
    if not hmac.compare_digest(player.key_digest, digest(key)):
        raise _not_a_key()
    return player


def verified_id(service: Service, key: str | None, name: str, field: str) -> str | None:
    """The id of the player who takes a seat under `name`, if a key came with the request."""
    if key is None:
        return None
    player = authenticate(service, key)
    if name_key(player.name) != name_key(name):
        raise Problem.invalid((field, f"must be the name that the key is for: {player.name}"))
    return player.id


def register(service: Service, name: str, attempt: Attempt | None) -> tuple[Player, str]:
    store, own_id = service.store, player_id(name)
    # Apart from games' notes, which hold another kind of id.
    note = digest(f"player:{attempt.key}") if attempt else None
    noted = Destination(own_id, now())
    while (taken := store.players.get(own_id)) is None:
        if note and store.requests.note_first(note, noted).id != own_id:
            raise key_reused()
        if issued := _issue_key(service, name, None, attempt):
            return issued
    if not taken.previous_key_digest and (key := _key_again(taken, attempt)):
        return taken, key
    if note:
        # Someone else was quicker, and a refusal is not remembered.
        store.requests.forget(note, noted)
    raise Problem("name_taken", "That name is registered already; choose another")


def rotate_key(service: Service, key: str, attempt: Attempt | None) -> tuple[Player, str]:
    while True:
        player, offered = _claimed_by(service, key), digest(key)
        is_current = hmac.compare_digest(player.key_digest, offered)
        # The old key opens one thing more: the repeat of the request that replaced it.
        was_replaced = hmac.compare_digest(player.previous_key_digest, offered)
        if (is_current or was_replaced) and (again := _key_again(player, attempt)):
            if not player.previous_key_digest:
                raise key_reused()
            return player, again
        if not is_current:
            raise _not_a_key()
        if issued := _issue_key(service, player.name, player, attempt):
            return issued


def _issue_key(
    service: Service, name: str, before: Player | None, attempt: Attempt | None
) -> tuple[Player, str] | None:
    salt = secrets.token_hex(8)
    key = player_key(secret_behind(attempt), player_id(name), salt)
    previous = before.key_digest if before else b""
    player = Player(name, digest(key), salt, now(), key_digest(attempt), previous)
    return (player, key) if service.store.players.put(player, before) else None


def _key_again(player: Player, attempt: Attempt | None) -> str | None:
    if attempt is None or now() - player.issued_at > REMEMBERED_FOR:
        return None
    if not hmac.compare_digest(player.request_digest, key_digest(attempt)):
        return None
    return player_key(attempt.key, player.id, player.salt)


def _claimed_by(service: Service, key: str) -> Player:
    claimed = player_id_in(key)
    player = service.store.players.get(claimed) if claimed else None
    if player is None:
        raise _not_a_key()
    return player


def _not_a_key() -> Problem:
    return Problem(
        "unauthorized",
        "That is not a registered player's current key; a seat's token opens only its own game",
    )
