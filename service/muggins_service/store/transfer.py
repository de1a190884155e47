"""Reading every key out of a store, and writing them into an empty one."""

import re
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby, islice
from typing import Any, TypeVar

from ..model.times import now
from . import keys
from .agenda import POLL_SECONDS
from .archive import Entry, TransferError
from .connection import Connection

T = TypeVar("T")

# Counts the batches of an import, and is gone once it has finished.
IMPORTING = f"{keys.PREFIX}importing"

_KEYS_AT_ONCE = 200
_ITEMS_AT_ONCE = 1000  # Even, so that no pair is split.
_QUIET_SECONDS = 5 * POLL_SECONDS
_WRITERS = {"string": "SET", "list": "RPUSH", "hash": "HSET", "zset": "ZADD"}
_OF_A_GAME = re.compile(rf"{keys.PREFIX}\{{(\w+)\}}:(game|events|receipts|outbox)")
_PLAYER = re.compile(rf"{keys.PREFIX}player:\w+")
# Any service that has run leaves these, even one that has had no game.
_UPTIME = {keys.PULSE, keys.OUTAGES}


@dataclass
class Tally:
    games: int = 0
    players: int = 0
    keys: int = 0
    # Left out of an import, since their time ran out after the export.
    expired_games: int = 0
    replaced_unfinished_import: bool = False

    def add(self, key: str) -> None:
        self.keys += 1
        self.games += _is_game(key)
        self.players += bool(_PLAYER.fullmatch(key))


def check_idle(redis: Connection) -> None:
    """Watches for a change, not for a recent time, since machines' clocks may differ."""
    before = _signs_of_life(redis)
    if any(before):
        time.sleep(_QUIET_SECONDS)
        if _signs_of_life(redis) != before:
            raise _in_use()


def read_store(redis: Connection, tally: Tally) -> Iterator[Entry]:
    """Every key but the rate limits' counters. It fails if the store changes meanwhile."""
    before = _signs_of_life(redis)
    if redis.call("EXISTS", IMPORTING):
        raise TransferError("an import into the store never finished; run it again first")
    names = _names(redis)
    if names <= _UPTIME:
        raise TransferError("the store holds no Muggins data; check --redis-url or --data-dir")
    # A game's other keys are read with it.
    leading = sorted(name for name in names if _is_game(name) or not _OF_A_GAME.fullmatch(name))
    for batch in _batches(leading):
        found = redis.together([partial(_read_with_its_game, redis, name) for name in batch])
        for key, parts in groupby(chain.from_iterable(found), lambda entry: entry.key):
            tally.add(key)
            yield from parts
    if _signs_of_life(redis) != before:
        raise _in_use()


def fill_store(redis: Connection, entries: Iterable[Entry]) -> Tally:
    """The store must be empty, or hold only what an import that broke off had written."""
    tally, started, pulse = Tally(), now(), []
    tally.replaced_unfinished_import = _clear_for_import(redis)
    by_key = (list(parts) for _, parts in groupby(entries, lambda entry: entry.key))
    for batch in _batches(by_key):
        jobs = []
        for parts in batch:
            key, _, expires_at, _ = parts[0]
            if expires_at is not None and expires_at <= started:
                tally.expired_games += _is_game(key)
                continue
            tally.add(key)
            if key == keys.PULSE:
                pulse = parts
            else:
                jobs.append(partial(_write, redis, parts))
        redis.together(jobs)
        redis.call("INCR", IMPORTING)
    # The pulse is held back until now, so one that is there already is a service's.
    if redis.call("EXISTS", keys.PULSE):
        raise TransferError("a service started during the import; stop it, and use an empty store")
    # The next service to start finds it old, and records the time since as an outage.
    _write(redis, pulse)
    redis.call("DEL", IMPORTING)
    return tally


def _clear_for_import(redis: Connection) -> bool:
    """Whether there was an unfinished import to clear away."""
    names = _names(redis)
    unfinished = IMPORTING in names and keys.PULSE not in names
    if not unfinished and not names <= _UPTIME:
        raise TransferError(
            "the store already holds Muggins data, which an import never replaces or merges; "
            "choose an empty one with --redis-url or --data-dir"
        )
    if redis.call("INCR", IMPORTING) > 1 and not unfinished:
        raise _in_use()
    for batch in _batches(names - {IMPORTING}):
        redis.together([partial(redis.call, "UNLINK", name) for name in batch])
    return unfinished


def _names(redis: Connection) -> set[str]:
    names = (name.decode() for name in redis.keys(f"{keys.PREFIX}*"))
    return {name for name in names if not name.startswith(keys.rate(""))}


def _signs_of_life(redis: Connection) -> tuple[bytes | None, bytes | None]:
    return redis.call("HGET", keys.PULSE, "last"), redis.call("GET", IMPORTING)


def _in_use() -> TransferError:
    return TransferError("the store is in use; stop every service and import on it, and try again")


def _is_game(key: str) -> bool:
    found = _OF_A_GAME.fullmatch(key)
    return found is not None and found[2] == "game"


def _read_with_its_game(redis: Connection, key: str) -> list[Entry]:
    found = _OF_A_GAME.fullmatch(key)
    if found is None:
        return _read(redis, key)
    # A worker that is stopping leaves no pulse, but may still commit.
    before = redis.call("HGET", key, "revision")
    entries = [entry for each in keys.game(found[1]) for entry in _read(redis, each)]
    after = redis.call("HGET", key, "revision")
    if after is None:
        return []  # It has just expired.
    if after != before:
        raise _in_use()
    return entries


def _read(redis: Connection, key: str) -> list[Entry]:
    kind = redis.call("TYPE", key).decode()
    if kind == "none":
        return []
    if kind not in _WRITERS:
        raise TransferError(f"{key} is a {kind}, which this version never stores; upgrade Muggins")
    items = _items(redis, key, kind)
    # By this machine's clock and not by Redis's, as the times inside a game are.
    lifetime = redis.call("PTTL", key)
    if lifetime == -2:
        return []
    expires_at = None if lifetime == -1 else now() + lifetime
    starts = range(0, len(items), _ITEMS_AT_ONCE)
    return [Entry(key, kind, expires_at, items[at : at + _ITEMS_AT_ONCE]) for at in starts]


def _items(redis: Connection, key: str, kind: str) -> list[bytes]:
    """A page at a time, so that no reply is long enough to time out."""
    if kind == "string":
        return [redis.call("GET", key)]
    if kind == "hash":
        cursor, fields = None, dict[bytes, bytes]()
        while cursor != b"0":
            cursor, flat = redis.call("HSCAN", key, cursor or 0, "COUNT", _ITEMS_AT_ONCE)
            fields |= dict(zip(flat[::2], flat[1::2], strict=True))
        return list(chain.from_iterable(fields.items()))
    items: list[Any] = []
    width = 1 if kind == "list" else 2
    while True:
        first = len(items) // width
        span = (key, first, first + _ITEMS_AT_ONCE - 1)
        if kind == "list":
            page = redis.call("LRANGE", *span)
        else:
            page = redis.call("ZRANGE", *span, "WITHSCORES")
            page[::2], page[1::2] = page[1::2], page[::2]
        items += page
        if len(page) < width * _ITEMS_AT_ONCE:
            return items


def _write(redis: Connection, parts: list[Entry]) -> None:
    for key, kind, _, items in parts:
        redis.call(_WRITERS[kind], key, *items)
    if parts and parts[0].expires_at is not None:
        redis.call("PEXPIRE", parts[0].key, parts[0].expires_at - now())


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, _KEYS_AT_ONCE)):
        yield batch
