"""Turning a credential into a caller."""

import hmac
import re
from typing import NamedTuple

from ..common.ids import derived_secret, digest
from ..common.names import fold_name, name_in_text
from ..common.problems import Problem
from ..service import Service
from .store import Player, PlayerStore

_PLAYER_KEY = re.compile("mgk_([0-9a-f]{32})_")


class Caller(NamedTuple):
    """Who asks: the holder of a seat's token, of its read-only ticket, or a registered player."""

    token: str | None = None
    ticket: str | None = None
    player_id: str | None = None


def derive_player_key(secret: str, player_id: str, salt: str) -> str:
    return f"mgk_{player_id}_{derived_secret(secret.encode(), f'key:{player_id}:{salt}')}"


def identify(service: Service, credential: str) -> Caller:
    """A player's key is checked here; a token can only be checked against a game."""
    if _PLAYER_KEY.match(credential):
        return Caller(player_id=authenticate(service, credential).id)
    return Caller(token=credential)


def authenticate(service: Service, player_key: str) -> Player:
    player = claimed_player(service, player_key)
    if not hmac.compare_digest(player.key_digest, digest(player_key)):
        raise wrong_player_key()
    return player


def verified_id(service: Service, player_key: str | None, name: str, field: str) -> str | None:
    """The id of the player who takes a seat under `name`, if their key came with the request."""
    if player_key is None:
        return None
    player = authenticate(service, player_key)
    if fold_name(player.name) != fold_name(name):
        registered = name_in_text(player.name)
        raise Problem.invalid((field, f"must be the name that the key is for: {registered}"))
    return player.id


def claimed_player(service: Service, player_key: str) -> Player:
    """The player whose id is in the key. Its secret part is not checked."""
    found = _PLAYER_KEY.match(player_key)
    player = service.store(PlayerStore).get(found[1]) if found else None
    if player is None:
        raise wrong_player_key()
    return player


def wrong_player_key() -> Problem:
    return Problem(
        "unauthorized",
        "That is not a registered player's current key; a seat's token opens only its own game",
    )
