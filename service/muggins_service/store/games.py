"""Games, their events and their receipts, always read and written together."""

from collections import OrderedDict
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
from .event_log import read_entries, write_entry
from .requests import REMEMBERED_FOR

_LOAD, _COMMIT = Script("load_game"), Script("commit_game")
_TABLE: Codec[Table] = Codec(Table)
_MESSAGE: Codec[Message] = Codec(Message)
_RECEIPTS: Codec[tuple[Receipt, ...]] = Codec(tuple[Receipt, ...])
# At about 5 KB each.
_MAX_RECALLED = 10_000


class Loaded(NamedTuple):
    table: Table
    # One for each seat that has used the request key.
    receipts: tuple[Receipt, ...]
    events: list[Logged]
    # For a table that was recalled and not read: the bytes that Redis must still hold.
    assumed: bytes = b""


class Games:
    def __init__(self, connection: Connection, confirmed: Connection) -> None:
        self._redis, self._confirmed = connection, confirmed
        self._recallable: OrderedDict[str, Loaded] = OrderedDict()

    def load(self, game_id: str, *, key_digest: bytes = b"", after: int = -1) -> Loaded | None:
        """The game, with the receipts for a request key and the events past `after` if asked."""
        if not GAME_ID.fullmatch(game_id):
            return None
        loaded = _read(self._redis, game_id, key_digest, after)
        if loaded and loaded.receipts and self._confirmed is not self._redis:
            # Read again rather than only wait: the primary may have changed since.
            return _read(self._confirmed, game_id, key_digest, after)
        return loaded

    def recall(self, game_id: str) -> Loaded | None:
        """The game as this worker last committed it, given out once. It may be out of date."""
        return self._recallable.pop(game_id, None)

    def tables(self, game_ids: Iterable[str]) -> list[Table]:
        """Those of the games that still exist, read side by side."""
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
        assumed: bytes = b"",
    ) -> bool:
        """Store the table as its `revision`. False if it doesn't follow from what Redis holds."""
        stored = encode(table)
        committed = self._confirmed.run(
            _COMMIT,
            keys.game(table.id),
            table.revision,
            assumed,
            table.game.seq,
            stored,
            max(table.expires_at - now(), 1),
            write_entry(events) if events else "",
            key_digest,
            encode(receipts) if key_digest else "",
            REMEMBERED_FOR,
            message.id if message else "",
            encode(message) if message else "",
        )
        if committed and not table.finished_at:
            self._recallable[table.id] = Loaded(table, (), [], stored)
            if len(self._recallable) > _MAX_RECALLED:
                self._recallable.popitem(last=False)
        return bool(committed)


def _read(redis: Connection, game_id: str, key_digest: bytes, after: int) -> Loaded | None:
    names = keys.game(game_id)
    if not key_digest and after < 0:
        table = redis.call("HGET", names.game, "table")
        return None if table is None else Loaded(_TABLE.decode(table), (), [])
    reply = redis.run(_LOAD, names, key_digest, after)
    if reply is None:
        return None
    table, receipts, entries = reply
    return Loaded(
        _TABLE.decode(table),
        _RECEIPTS.decode(receipts) if receipts else (),
        read_entries(entries, after),
    )
