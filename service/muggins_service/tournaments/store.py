"""All that a tournament has in Redis, besides its code and its games: ways to wake listeners."""

from ..common.ids import new_id
from ..common.times import MINUTE
from ..people.store.copies import account_channel
from ..redis.connection import PREFIX, Store

_INVITED = f"{PREFIX}invited:"


def channel_of(tournament_id: str) -> str:
    return f"{PREFIX}tournament:{tournament_id}"


class TournamentChannels(Store):
    def wake(self, tournament_id: str) -> None:
        self._redis.call("PUBLISH", channel_of(tournament_id), "")

    def wake_invited(self, account_id: str) -> None:
        self._redis.call("SET", _INVITED + account_id, new_id(), "PX", MINUTE)
        self._redis.call("PUBLISH", account_channel(account_id), "")

    def latest_invitation(self, account_id: str) -> bytes | None:
        """A mark that differs after each, by which a stream knows why it was woken."""
        found: bytes | None = self._redis.call("GET", _INVITED + account_id)
        return found
