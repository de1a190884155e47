"""Those of an account's games that are in Redis, in four keys that change together.

The index is a sorted set of text that holds all the account's lists: a member is a list's name, a
place in it, and a game's id. The entries are a hash of each game's mark and members. The feed is a
sorted set of every game, by a count that is raised whenever one has news. The last is a
sorted set of the games that have moved since they were placed, by the revision to wait for.
"""

from ..common.paging import Cursor
from ..common.times import NEVER, now
from ..games.table import Table
from ..people.store.copies import account_channel
from ..redis.connection import PREFIX, Escort, Script, Store
from .places import FINISHED, STARTED, IndexEntry, Place

_PLACE, _REMOVE = Script(__file__, "place_game"), Script(__file__, "remove_game")
AT_ONCE = 100
_TIME_DIGITS = len(str(NEVER))


def _keys(account_id: str) -> tuple[str, str, str, str]:
    stem = f"{PREFIX}games_of:{{{account_id}}}"
    return f"{stem}:index", f"{stem}:entries", f"{stem}:feed", f"{stem}:moved"


def _in_order(part: int, time: int) -> int:
    """Finished games come latest first. This turns a time into its place, and back again."""
    return NEVER - time if part == FINISHED else time


def _text(name: str, place: Place) -> str:
    return f"{name} {place.part}{_in_order(*place):0{_TIME_DIGITS}}"


class AccountGames(Store):
    @staticmethod
    def note_move(escort: Escort, account_id: str, game_id: str, revision: int) -> None:
        """The escort's replies gain whether the game is newly noted, and how many now are."""
        moved = _keys(account_id)[3]
        escort.ahead.extend((("ZADD", moved, "GT", revision, game_id), ("ZCARD", moved)))
        escort.wakes.append(account_channel(account_id))

    def moved(self, account_id: str) -> list[str]:
        return [each.decode() for each in self._redis.call("ZRANGE", _keys(account_id)[3], 0, -1)]

    def place(
        self, account_id: str, table: Table, entry: IndexEntry, *, if_moved: bool = False
    ) -> None:
        """With `if_moved`, nobody is woken, since the move has done that."""
        channel = "" if if_moved else account_channel(account_id)
        self._replicated.run(
            _PLACE,
            _keys(account_id),
            *(table.id, channel, now(), entry.mark, STARTED, table.revision),
            *(_text(name, place) for name, place in entry.places.items()),
        )

    def remove(self, account_id: str, game_id: str) -> None:
        self._redis.run(_REMOVE, _keys(account_id), game_id)

    def read(
        self, account_id: str, name: str, part: int, after: Cursor | None, before: int, most: int
    ) -> list[Cursor]:
        """From one part of a list. In a part of games in play, only those due `before`."""
        start, end = f"[{name} {part}", f"({name} {part + 1}"
        if after and after.part == part:
            start = f"({_text(name, Place(part, after.time))}{after.id}"
        if part != FINISHED:
            end = f"({_text(name, Place(part, before))}"
        found = self._redis.call(
            "ZRANGE", _keys(account_id)[0], start, end, "BYLEX", "LIMIT", 0, most
        )
        places = (member[len(name) + 2 :].decode() for member in found)
        return [
            Cursor(part, _in_order(part, int(each[:_TIME_DIGITS])), each[_TIME_DIGITS:])
            for each in places
        ]

    def some(self, account_id: str) -> list[str]:
        """Any of its games, those that it has left included."""
        found = self._redis.call("ZRANGE", _keys(account_id)[2], 0, AT_ONCE - 1)
        return [each.decode() for each in found]

    def all(self, account_id: str) -> list[str]:
        return [each.decode() for each in self._redis.call("ZRANGE", _keys(account_id)[2], 0, -1)]

    def latest_news(self, account_id: str) -> int:
        return int(self._redis.call("HGET", _keys(account_id)[1], "") or 0)

    def news_after(self, account_id: str, count: int) -> dict[str, int]:
        """The next games that have had news, in order, each with its count."""
        span = f"({count}", "+inf", "BYSCORE", "LIMIT", 0, AT_ONCE, "WITHSCORES"
        flat = self._redis.call("ZRANGE", _keys(account_id)[2], *span)
        # Some servers write a large score with an exponent.
        return {x.decode(): int(float(n)) for x, n in zip(flat[::2], flat[1::2], strict=True)}
