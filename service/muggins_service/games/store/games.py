"""Games, their events and their receipts, always read and written together."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...common.ids import ID
from ...common.times import now
from ...idempotency import REMEMBERED_FOR
from ...redis.codec import Codec, encode
from ...redis.connection import PREFIX, Connection, Script, Store
from ...service import ExportRule
from ..table import Logged, Receipt, Table
from .event_log import pack_events, unpack_events


class GameKeys(NamedTuple):
    game: str  # A hash of `revision`, `seq` and `table`. Also the channel for its listeners.
    events: str  # A list, with an item for each commit that made events.
    receipts: str  # A hash, by the digest of a request's `Idempotency-Key`.
    outbox: str  # A hash of the messages not yet delivered.


def game_keys(game_id: str) -> GameKeys:
    # The braces put them in one slot of a cluster, so that one script can write them all.
    stem = f"{PREFIX}{{{game_id}}}"
    return GameKeys(f"{stem}:game", f"{stem}:events", f"{stem}:receipts", f"{stem}:outbox")


class Message(NamedTuple):
    id: str
    body: bytes


class Loaded(NamedTuple):
    table: Table
    # One for each seat that has used the request's `Idempotency-Key`.
    receipts: tuple[Receipt, ...]
    events: list[Logged]


EXPORT_RULE = ExportRule(rf"{PREFIX}\{{\w+\}}:game", "game", siblings=GameKeys._fields[1:])
_LOAD, _COMMIT = Script(__file__, "load_game"), Script(__file__, "commit_game")
_TABLE: Codec[Table] = Codec(Table)
_MESSAGE: Codec[Message] = Codec(Message)
_RECEIPTS: Codec[tuple[Receipt, ...]] = Codec(tuple[Receipt, ...])


class GameStore(Store):
    def load(self, game_id: str, *, request: bytes = b"", after: int = -1) -> Loaded | None:
        """The game, with the receipts for a `request` and the events past `after` if asked."""
        if not ID.fullmatch(game_id):
            return None
        loaded = _read(self._redis, game_id, request, after)
        if loaded and loaded.receipts and self._confirmed is not self._redis:
            # This answers a repeat. It is read again, since the primary may have changed.
            return _read(self._confirmed, game_id, request, after)
        return loaded

    def table(self, game_id: str) -> Table | None:
        loaded = self.load(game_id)
        return loaded.table if loaded else None

    def tables(self, game_ids: Sequence[str]) -> list[Table]:
        """Those of the games that still exist, read side by side."""
        found = self._redis.together([partial(self.table, game_id) for game_id in game_ids])
        return [table for table in found if table]

    def message(self, game_id: str, message_id: str) -> Message | None:
        stored = self._redis.call("HGET", game_keys(game_id).outbox, message_id)
        return _MESSAGE.decode(stored) if stored else None

    def drop_message(self, game_id: str, message_id: str) -> None:
        self._redis.call("HDEL", game_keys(game_id).outbox, message_id)

    def commit(
        self,
        table: Table,
        events: list[Logged],
        request: bytes,
        receipts: tuple[Receipt, ...],
        messages: list[Message],
    ) -> bool:
        """Store the table. False if Redis no longer holds the revision before it."""
        committed = self._confirmed.run(
            _COMMIT,
            game_keys(table.id),
            *(table.revision, table.game.seq, encode(table), max(table.expires_at - now(), 1)),
            pack_events(events) if events else "",
            *(request, encode(receipts) if request else "", REMEMBERED_FOR),
            *(word for message in messages for word in (message.id, encode(message))),
        )
        return bool(committed)


def _read(redis: Connection, game_id: str, request: bytes, after: int) -> Loaded | None:
    keys = game_keys(game_id)
    if not request and after < 0:
        table = redis.call("HGET", keys.game, "table")
        return None if table is None else Loaded(_TABLE.decode(table), (), [])
    reply = redis.run(_LOAD, keys, request, after)
    if reply is None:
        return None
    table, receipts, packed = reply
    return Loaded(
        _TABLE.decode(table),
        _RECEIPTS.decode(receipts) if receipts else (),
        unpack_events(packed, after),
    )
