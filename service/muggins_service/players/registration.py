"""Issuing a player's key. A repeat of the request is given the same key."""

import hmac
import secrets

from ..accounts.callers import claimed_player, derive_player_key, wrong_player_key
from ..accounts.store import Player, PlayerStore, player_id
from ..common.ids import digest
from ..common.problems import Problem
from ..common.times import now
from ..idempotency import REMEMBERED_FOR, Idempotency, key_reused, request_digest, secret_behind
from ..idempotency.store import Destination, RequestStore
from ..ratelimits.limits import Limit
from ..service import Service

REGISTRATIONS = Limit("registrations", "120 per hour")
NEW_KEYS = Limit("new keys", "30 per hour", "for this player")


def register(
    service: Service, name: str, client: str | None, idempotency: Idempotency | None
) -> tuple[Player, str]:
    requests, own_id = service.store(RequestStore), player_id(name)
    # The prefix keeps it apart from the note of a game that was created with the same header.
    note = digest(f"player:{idempotency.key}") if idempotency else None
    noted = Destination(own_id, now())
    while (taken := service.store(PlayerStore).get(own_id)) is None:
        if not (note and requests.find(note)):
            REGISTRATIONS.spend(service, client)
        if note and requests.note_first(note, noted).id != own_id:
            raise key_reused()
        if issued := _issue_key(service, name, None, idempotency):
            return issued
    if not taken.previous_key_digest and (player_key := _key_again(taken, idempotency)):
        return taken, player_key
    if note:
        # Another request took the name first. A refused request must leave no note behind.
        requests.forget(note, noted)
    raise Problem("name_taken", "That name is registered already; choose another")


def rotate_key(
    service: Service, player_key: str, client: str | None, idempotency: Idempotency | None
) -> tuple[Player, str]:
    while True:
        player, offered = claimed_player(service, player_key), digest(player_key)
        is_current = hmac.compare_digest(player.key_digest, offered)
        # The old key is still good for one thing: repeating the request that replaced it.
        was_replaced = hmac.compare_digest(player.previous_key_digest, offered)
        if (is_current or was_replaced) and (again := _key_again(player, idempotency)):
            if not player.previous_key_digest:
                raise key_reused()
            return player, again
        if not is_current:
            raise wrong_player_key()
        # By player, so that nobody who shares the address can hold up the change of a leaked key.
        NEW_KEYS.spend(service, client and player.id)
        if issued := _issue_key(service, player.name, player, idempotency):
            return issued


def _issue_key(
    service: Service, name: str, before: Player | None, idempotency: Idempotency | None
) -> tuple[Player, str] | None:
    salt = secrets.token_hex(8)
    player_key = derive_player_key(secret_behind(idempotency), player_id(name), salt)
    previous = before.key_digest if before else b""
    player = Player(name, digest(player_key), salt, now(), request_digest(idempotency), previous)
    return (player, player_key) if service.store(PlayerStore).put(player, before) else None


def _key_again(player: Player, idempotency: Idempotency | None) -> str | None:
    if idempotency is None or now() - player.issued_at > REMEMBERED_FOR:
        return None
    if not hmac.compare_digest(player.request_digest, request_digest(idempotency)):
        return None
    return derive_player_key(idempotency.key, player.id, player.salt)
