"""What each address has done with join codes: the games that hold one, and its wrong tries."""

from ...common.times import now
from ...ratelimits.store import LIMIT_PREFIX
from ...redis.connection import Script, Store

# A sorted set of games' ids by when they were created, and a set of codes.
_WAITING, _WRONG = f"{LIMIT_PREFIX}waiting:", f"{LIMIT_PREFIX}tried:"
_ADD_WAITING, _ADD_WRONG = Script(__file__, "add_waiting"), Script(__file__, "add_wrong_code")


class AddressStore(Store):
    def add_waiting(self, client: str, game_id: str, most: int, lifetime: int) -> bool:
        keys = (_WAITING + client,)
        return bool(self._redis.run(_ADD_WAITING, keys, game_id, now(), most, lifetime))

    def waiting(self, client: str) -> dict[str, int]:
        flat = self._redis.call("ZRANGE", _WAITING + client, 0, -1, "WITHSCORES")
        return dict(zip(map(bytes.decode, flat[::2]), map(int, flat[1::2]), strict=True))

    def is_waiting(self, client: str, game_id: str) -> bool:
        return self._redis.call("ZSCORE", _WAITING + client, game_id) is not None

    def remove_waiting(self, client: str, game_ids: list[str]) -> None:
        if game_ids:
            self._redis.call("ZREM", _WAITING + client, *game_ids)

    def add_wrong_code(self, client: str, code: str, lifetime: int) -> None:
        self._redis.run(_ADD_WRONG, (_WRONG + client,), code, lifetime)

    def wrong_codes(self, client: str) -> int:
        return int(self._redis.call("SCARD", _WRONG + client))

    def excuse_wrong_code(self, client: str) -> None:
        self._redis.call("SPOP", _WRONG + client)
