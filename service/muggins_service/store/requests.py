"""Where a create, join or registration went, so that its repeat can find the receipt there."""

from typing import NamedTuple

from ..model.times import DAY
from . import keys
from .codec import Codec, encode
from .connection import Connection

REMEMBERED_FOR = DAY


class Destination(NamedTuple):
    # A game's id, or a player's.
    id: str
    noted_at: int


_DESTINATION: Codec[Destination] = Codec(Destination)


class Requests:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def find(self, key_digest: bytes) -> Destination | None:
        stored = self._redis.call("GET", keys.request(key_digest))
        return _DESTINATION.decode(stored) if stored else None

    def note(self, key_digest: bytes, destination: Destination) -> None:
        self._redis.call("SET", keys.request(key_digest), encode(destination), "PX", REMEMBERED_FOR)

    def note_first(self, key_digest: bytes, destination: Destination) -> Destination:
        """Note the destination unless there is one already, and return the one that stands."""
        key = keys.request(key_digest)
        if self._redis.call("SET", key, encode(destination), "NX", "PX", REMEMBERED_FOR):
            return destination
        return self.find(key_digest) or self.note_first(key_digest, destination)

    def forget(self, key_digest: bytes, destination: Destination) -> None:
        """Drop the note, if it is this one."""
        self._redis.swap(keys.request(key_digest), encode(destination), b"")
