"""Games, their events and their receipts, always read and written together."""

from typing import NamedTuple

from ..model.credentials import GAME_ID
from ..model.table import Logged, Receipt, Table
from ..model.times import now
from . import keys
from .codec import Codec, encode
from .connection import Connection, Script
from .requests import REMEMBERED_FOR

_LOAD, _COMMIT = Script("load_game"), Script("commit_game")
_TABLE: Codec[Table] = Codec(Table)
_LOGGED: Codec[Logged] = Codec(Logged)
_RECEIPTS: Codec[tuple[Receipt, ...]] = Codec(tuple[Receipt, ...])


class Loaded(NamedTuple):
    table: Table
    # One for each seat that has used the request key.
    receipts: tuple[Receipt, ...]
    events: list[Logged]


class Games:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def load(self, game_id: str, *, key_digest: bytes = b"", after: int = -1) -> Loaded | None:
        """The game, with the receipts for a request key and the events past `after` if asked."""
        if not GAME_ID.fullmatch(game_id):
            return None
        reply = self._redis.run(_LOAD, keys.game(game_id), key_digest, after)
        if reply is None:
            return None
        table, receipts, events = reply
        return Loaded(
            _TABLE.decode(table),
            _RECEIPTS.decode(receipts) if receipts else (),
            [_LOGGED.decode(event) for event in events],
        )

    def events(self, game_id: str, after: int, last: int) -> list[Logged]:
        if last <= after:
            return []
        stored = self._redis.call("LRANGE", keys.game(game_id)[1], after, last - 1)
        return [_LOGGED.decode(event) for event in stored]

    def commit(
        self,
        table: Table,
        events: list[Logged],
        key_digest: bytes = b"",
        receipts: tuple[Receipt, ...] = (),
    ) -> bool:
        """Store the table as its `revision`. False if another commit took that revision first."""
        return bool(
            self._redis.run(
                _COMMIT,
                keys.game(table.id),
                table.revision,
                encode(table),
                max(table.expires_at - now(), 1),
                key_digest,
                encode(receipts),
                REMEMBERED_FOR,
                *map(_encode_logged, events),
            )
        )


def _encode_logged(logged: Logged) -> bytes:
    # Unused fields at the end are left out, and come back as their default of None.
    fields = list(logged.event)
    while fields[-1] is None:
        fields.pop()
    return encode((logged.at, fields))
