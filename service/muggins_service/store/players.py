"""Registered players. They never expire."""

from ..model.players import Player
from . import keys
from .codec import Codec, encode
from .connection import Connection

_PLAYER: Codec[Player] = Codec(Player)


class Players:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def get(self, player_id: str) -> Player | None:
        stored = self._redis.call("GET", keys.player(player_id))
        return _PLAYER.decode(stored) if stored else None

    def put(self, player: Player, replacing: Player | None) -> bool:
        """False if the player is no longer as `replacing` has it."""
        key = keys.player(player.id)
        stored = self._redis.call("GET", key) or b""
        current = _PLAYER.decode(stored) if stored else None
        return current == replacing and self._redis.swap(key, stored, encode(player))
