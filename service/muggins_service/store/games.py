"""Games, their events and their receipts, always read and written together."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from ..model.credentials import GAME_ID
from ..model.table import Logged, Receipt, Table
from ..model.times import now
from ..model.webhooks import Message
from . import keys
from .codec import Codec, encode
from .connection import Connection, Script
from .log import read_entries, write_entry
from .requests import REMEMBERED_FOR

_LOAD, _COMMIT = Script("load_game"), Script("commit_game")
_TABLE: Codec[Table] = Codec(Table)
_MESSAGE: Codec[Message] = Codec(Message)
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
        names = keys.game(game_id)
        if not key_digest and after < 0:
            table = self._redis.call("HGET", names.game, "table")
            return None if table is None else Loaded(_TABLE.decode(table), (), [])
        reply = self._redis.run(_LOAD, names, key_digest, after)
        if reply is None:
            return None
        table, receipts, entries = reply
        return Loaded(
            _TABLE.decode(table),
            _RECEIPTS.decode(receipts) if receipts else (),
            read_entries(entries, after),
        )

    def tables(self, game_ids: Iterable[str]) -> list[Table]:
        """Those of the games that still exist, read in one round trip."""
        found = self._redis.together([partial(self.load, game_id) for game_id in game_ids])
        return [loaded.table for loaded in found if loaded]

    def message(self, game_id: str, message_id: str) -> Message | None:
        stored = self._redis.call("HGET", keys.game(game_id).outbox, message_id)
        return _MESSAGE.decode(stored) if stored else None

    def drop_message(self, game_id: str, message_id: str) -> None:
        self._redis.call("HDEL", keys.game(game_id).outbox, message_id)

    def events(self, game_id: str, after: int, last: int) -> list[Logged]:
        loaded = self.load(game_id, after=after)
        return loaded.events[: last - after] if loaded else []

    def commit(
        self,
        table: Table,
        events: list[Logged],
        key_digest: bytes = b"",
        receipts: tuple[Receipt, ...] = (),
        message: Message | None = None,
    ) -> bool:
        """Store the table as its `revision`. False if another commit took that revision first."""
        return bool(
            self._redis.run(
                _COMMIT,
                keys.game(table.id),
                table.revision,
                table.game.seq,
                encode(table),
                max(table.expires_at - now(), 1),
                write_entry(events) if events else "",
                key_digest,
                encode(receipts) if key_digest else "",
                REMEMBERED_FOR,
                message.id if message else "",
                encode(message) if message else "",
            )
        )
