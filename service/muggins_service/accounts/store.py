"""Registered players. They never expire."""

from msgspec import Struct

from ..common.ids import digest
from ..common.names import fold_name
from ..common.times import now
from ..idempotency import REMEMBERED_FOR
from ..redis.codec import Codec, encode
from ..redis.connection import PREFIX, Store
from ..service import ExportRule

_STEM = f"{PREFIX}player:"
EXPORT_RULE = ExportRule(rf"{_STEM}\w+", "player")


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    key_digest: bytes
    # With these three, a repeat of the request that issued the key can be given the same one.
    salt: str
    issued_at: int
    request_digest: bytes
    previous_key_digest: bytes = b""

    @property
    def id(self) -> str:
        return player_id(self.name)


def player_id(name: str) -> str:
    return digest(fold_name(name)).hex()


_PLAYER: Codec[Player] = Codec(Player)


class PlayerStore(Store):
    def get(self, player_id: str) -> Player | None:
        player = _decode(self._redis.call("GET", _STEM + player_id))
        # While the request that issued the key can be repeated, this read may answer that repeat.
        is_recent = player and player.request_digest and now() - player.issued_at <= REMEMBERED_FOR
        if is_recent and self._confirmed is not self._redis:
            return _decode(self._confirmed.call("GET", _STEM + player_id))
        return player

    def put(self, player: Player, replacing: Player | None) -> bool:
        """False if the player is no longer as `replacing` has it."""
        key = _STEM + player.id
        stored = self._confirmed.call("GET", key) or b""
        return _decode(stored) == replacing and self._confirmed.swap(key, stored, encode(player))


def _decode(stored: bytes | None) -> Player | None:
    return _PLAYER.decode(stored) if stored else None
