"""Registered players. They never expire."""

from ..model.players import Player
from ..model.times import now
from . import keys
from .codec import Codec, encode
from .connection import Connection
from .requests import REMEMBERED_FOR

_PLAYER: Codec[Player] = Codec(Player)


class Players:
    def __init__(self, connection: Connection, confirmed: Connection) -> None:
        self._redis, self._confirmed = connection, confirmed

    def get(self, player_id: str) -> Player | None:
        key = keys.player(player_id)
        player = _decode(self._redis.call("GET", key))
        # A player is the receipt of the request that issued their key.
        is_receipt = player and player.request_digest and now() - player.issued_at <= REMEMBERED_FOR
        if is_receipt and self._confirmed is not self._redis:
            return _decode(self._confirmed.call("GET", key))
        return player

    def put(self, player: Player, replacing: Player | None) -> bool:
        """False if the player is no longer as `replacing` has it."""
        key = keys.player(player.id)
        stored = self._confirmed.call("GET", key) or b""
        return _decode(stored) == replacing and self._confirmed.swap(key, stored, encode(player))


def _decode(stored: bytes | None) -> Player | None:
    return _PLAYER.decode(stored) if stored else None
