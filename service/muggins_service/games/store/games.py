"""Games, their events and their receipts, always read and written together."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from cachetools import FIFOCache

from muggins_strategy.bots import BOTS

from ...common.codec import Codec, UnknownFormat, encode
from ...common.ids import ID
from ...common.times import now
from ...idempotency import REMEMBERED_FOR
from ...redis.connection import PREFIX, Connection, Escort, Script, Store
from ...service import ExportRule
from ..archive import WholeGame
from ..options import ON_TIMEOUT, RESIGN
from ..table import REASONS, WINS, Logged, Receipt, Table
from .event_log import pack_events, unpack_events
from .released import with_play_in_auto


class GameKeys(NamedTuple):
    game: str  # A hash of `revision`, `seq`, `table` and `day`. Also its listeners' channel.
    events: str  # A list, with an item for each commit that made events.
    receipts: str  # A hash, by the digest of a request's `Idempotency-Key`.
    outbox: str  # A hash of the messages not yet delivered.
    old_receipts: str  # Those from before the game's present day, on their way out.


def game_keys(game_id: str) -> GameKeys:
    # The braces put them in one slot of a cluster, so that one script can write them all.
    stem = f"{PREFIX}{{{game_id}}}"
    return GameKeys(
        f"{stem}:game",
        f"{stem}:events",
        f"{stem}:receipts",
        f"{stem}:outbox",
        f"{stem}:old_receipts",
    )


def _tombstone(game_id: str) -> str:
    """Left for a day by a deletion, so that the id can't be used again."""
    return f"{PREFIX}{{{game_id}}}:deleted"


class Message(NamedTuple):
    id: str
    body: bytes
    # The account that it is for. Empty if it is for the game's own receiver.
    account_id: str = ""


class Loaded(NamedTuple):
    table: Table
    # One for each seat that has used the request's `Idempotency-Key`.
    receipts: tuple[Receipt, ...]
    events: list[Logged]
    # The table's bytes, by which a commit knows that Redis still holds this very one.
    stored: bytes
    # All of it, if it came from the archive since Redis no longer has it.
    archived: WholeGame | None = None


EXPORT_RULE = ExportRule(rf"{PREFIX}\{{\w+\}}:game", "game", siblings=GameKeys._fields[1:])
_LOAD, _COMMIT = Script(__file__, "load_game"), Script(__file__, "commit_game")
_FIND, _DELETE = Script(__file__, "find_events"), Script(__file__, "delete_game")
_RESTORE = Script(__file__, "restore_game")
# At about 5 KB each.
_MAX_CACHED = 2000
_TABLE: Codec[Table] = Codec(Table)
_MESSAGE: Codec[Message] = Codec(Message)
_RECEIPTS: Codec[tuple[Receipt, ...]] = Codec(tuple[Receipt, ...])


class GameStore(Store):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._cache: FIFOCache[str, Loaded] = FIFOCache(_MAX_CACHED)

    def cached(self, game_id: str) -> Loaded | None:
        """The game as this worker last committed it, given out once. It may be out of date."""
        return self._cache.pop(game_id, None)

    def load(
        self, game_id: str, *, request: bytes = b"", after: int = -1, most: int | None = None
    ) -> Loaded | None:
        """The game, with the receipts for a `request` and the events past `after` if asked.

        If there are more than `most` such events, none are read.
        """
        if not ID.fullmatch(game_id):
            return None
        loaded = _read(self._redis, game_id, request, after, most)
        if loaded and loaded.receipts and self._replicated is not self._redis:
            # This answers a repeat. It is read again, since the primary may have changed.
            return _read(self._replicated, game_id, request, after, most)
        return loaded

    def events(self, game_id: str, after: int, last: int) -> list[Logged]:
        """Those of one commit, which are past `after` and end with `last`."""
        if after == last:
            return []
        return unpack_events(self._redis.run(_FIND, (game_keys(game_id).events,), last), after)

    def table(self, game_id: str) -> Table | None:
        loaded = self.load(game_id)
        return loaded.table if loaded else None

    def confirmed(self, game_id: str) -> Loaded | None:
        """The game as no failover can take it back, for work that would outlast one."""
        return _read(self._replicated, game_id, b"", -1, None)

    def confirmed_table(self, game_id: str) -> Table | None:
        loaded = self.confirmed(game_id)
        return loaded.table if loaded else None

    def whole(self, game_id: str, *, with_receipts: bool = False) -> WholeGame | None:
        keys, receipts = game_keys(game_id), dict[bytes, bytes]()
        if (reply := self._replicated.run(_LOAD, keys, "", 0, "")) is None:
            return None
        for key in (keys.old_receipts, keys.receipts) if with_receipts else ():
            flat = self._redis.call("HGETALL", key)
            receipts.update(zip(flat[::2], flat[1::2], strict=True))
        return WholeGame(decode_table(reply[0]), reply[2], receipts)

    def tables(self, game_ids: Sequence[str]) -> list[Table]:
        """Those of the games that still exist, read side by side."""
        found = self._redis.together([partial(self.table, game_id) for game_id in game_ids])
        return [table for table in found if table]

    def message(self, game_id: str, message_id: str) -> Message | None:
        stored = self._redis.call("HGET", game_keys(game_id).outbox, message_id)
        return _MESSAGE.decode(stored) if stored else None

    def has_messages(self, game_id: str) -> bool:
        return bool(self._redis.call("EXISTS", game_keys(game_id).outbox))

    def drop_message(self, game_id: str, message_id: str) -> None:
        self._redis.call("HDEL", game_keys(game_id).outbox, message_id)

    def commit(
        self,
        table: Table,
        replaces: Loaded | None,
        events: list[Logged],
        request: bytes,
        receipts: tuple[Receipt, ...],
        messages: list[Message],
        workers_mark: bytes,
        lifetime: int,
        escort: Escort,
    ) -> bool:
        """Store the table. False if Redis no longer holds what it `replaces`."""
        stored = encode(table)
        committed = self._replicated.run_escorted(
            escort,
            _COMMIT,
            game_keys(table.id) if replaces else (*game_keys(table.id), _tombstone(table.id)),
            *(table.revision, table.game.seq, stored, lifetime),
            pack_events(events) if events else "",
            *(request, encode(receipts) if request else "", REMEMBERED_FOR),
            max(now() - table.created_at, 0) // REMEMBERED_FOR,
            replaces.stored if replaces else "",
            *(len(receipts), workers_mark, " ".join(escort.wakes)),
            *(word for message in messages for word in (message.id, encode(message))),
        )
        if committed and not table.finished_at:
            self._cache[table.id] = Loaded(table, (), [], stored)
        return bool(committed)

    def restore(self, loaded: Loaded, lifetime: int) -> None:
        """Put back a game from the archive, unless it is here again or has been deleted."""
        assert loaded.archived is not None
        table, log, receipts = loaded.archived
        self._replicated.run(
            _RESTORE,
            (*game_keys(table.id), _tombstone(table.id)),
            *(table.revision, table.game.seq, loaded.stored, lifetime, REMEMBERED_FOR, len(log)),
            *log,
            *chain.from_iterable(receipts.items()),
        )

    def remove(self, loaded: Loaded, deleted_by: bytes | None) -> bool:
        """False if Redis no longer holds what was loaded. A deletion names its request, or b""."""
        keys: tuple[str, ...] = game_keys(loaded.table.id)
        keys += () if deleted_by is None else (_tombstone(loaded.table.id),)
        expected = b"" if loaded.archived else loaded.stored
        return bool(
            self._replicated.run(_DELETE, keys, expected, deleted_by or b"", REMEMBERED_FOR)
        )

    def deleted_by(self, game_id: str) -> bytes | None:
        """The request that deleted the game within the last day, if one did."""
        found: bytes | None = self._replicated.call("GET", _tombstone(game_id))
        return found

    def scan(self) -> Iterator[str]:
        """The id of every game, some perhaps twice. It looks at every key in Redis."""
        for key in self._redis.keys(game_keys("*").game):
            yield key.decode().partition("{")[2].partition("}")[0]


def _read(
    redis: Connection, game_id: str, request: bytes, after: int, most: int | None
) -> Loaded | None:
    keys = game_keys(game_id)
    if not request and after < 0:
        table = redis.call("HGET", keys.game, "table")
        return None if table is None else Loaded(decode_table(table), (), [], table)
    reply = redis.run(_LOAD, keys, request, after, most or "")
    if reply is None:
        return None
    table, receipts, packed = reply
    return Loaded(
        decode_table(table),
        _RECEIPTS.decode(receipts) if receipts else (),
        unpack_events(packed, after),
        table,
    )


def loaded_from(whole: WholeGame, request: bytes, after: int) -> Loaded:
    """A game from the archive, as `GameStore.load` would give it."""
    receipts = whole.receipts.get(request)
    events = unpack_events(whole.log, after) if after >= 0 else []
    decoded = _RECEIPTS.decode(receipts) if receipts else ()
    return Loaded(whole.table, decoded, events, encode(whole.table), whole)


def _seats_with_autos(table: Any) -> Iterator[Any]:
    return zip(table["seats"], table["game"]["_state"]["autos"], strict=True)


def decode_table(stored: bytes) -> Table:
    """The engine checks its rules as they are decoded. These words are stored as free text."""
    table = _TABLE.decode(with_play_in_auto(stored, _seats_with_autos))
    for seat in table.seats:
        if seat.bot and seat.bot not in BOTS:
            raise UnknownFormat("an unknown bot")
    if table.options.on_leave != RESIGN and table.options.on_leave not in BOTS:
        raise UnknownFormat("an unknown bot")
    if (clock := table.options.clock) and clock.on_timeout not in ON_TIMEOUT:
        raise UnknownFormat("an unknown kind of clock")
    result = table.game.result
    if result and (result.reason not in REASONS or result.kind not in (None, *WINS)):
        raise UnknownFormat("an unknown result")
    return table
