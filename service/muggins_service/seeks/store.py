"""Each account's one seek, and for each kind of game a pool of them by when they end.

All are in one slot, so that one script can pair two.
"""

from typing import NamedTuple

from ..common.codec import Codec, encode
from ..common.times import MINUTE, now
from ..redis.connection import PREFIX, Script, Store
from ..service import ExportRule
from .matching import Pairing, Seeker, Terms

MOST_IN_A_POOL = 5000
# For a seeker who was between two requests, or whose answer was lost.
_PAIRING_KEPT = 2 * MINUTE
_STEM = f"{PREFIX}{{seeks}}"
EXPORT_RULE = ExportRule(rf"{PREFIX}\{{seeks\}}:.*", skipped=True)
_OFFER, _PAIR, _END = (Script(__file__, name) for name in ("offer", "pair", "end"))
_SEEKER: Codec[Seeker] = Codec(Seeker)
_PAIRING: Codec[Pairing] = Codec(Pairing)


def seek_key(account_id: str) -> str:
    """It is also the channel of the request that waits."""
    return f"{_STEM}:of:{account_id}"


def _pool_key(terms: Terms) -> str:
    return f"{_STEM}:pool:{terms.pool}"


class Seek(NamedTuple):
    # None if it has none on these terms.
    seeker: Seeker | None
    # The request that asked last.
    asker: str | None
    pairing: Pairing | None


class SeekStore(Store):
    def read(self, account_id: str, terms: Terms | None = None) -> Seek:
        fields = "seeker", "pool", "asker", "pairing"
        seeker, pool, asker, pairing = self._redis.call("HMGET", seek_key(account_id), *fields)
        is_same = terms is not None and pool == _pool_key(terms).encode()
        return Seek(
            _SEEKER.decode(seeker) if is_same else None,
            asker and asker.decode(),
            pairing and _PAIRING.decode(pairing),
        )

    def offer(self, seeker: Seeker, terms: Terms, asker: str, until: int) -> list[Seeker]:
        """Gives the pool, which is empty if the seek was not taken."""
        keys = seek_key(seeker.account_id), _pool_key(terms)
        pool = self._redis.run(_OFFER, keys, encode(seeker), asker, now(), until, MOST_IN_A_POOL)
        return list(map(_SEEKER.decode, pool))

    def pair(self, own: Seeker, other: Seeker, pairing: Pairing) -> Seeker | None:
        """Gives whichever of the two has gone, if they are not paired."""
        keys = seek_key(own.account_id), seek_key(other.account_id), _pool_key(pairing.terms)
        arguments = encode(own), encode(other), encode(pairing), _PAIRING_KEPT
        gone: int = self._replicated.run(_PAIR, keys, *arguments)
        return (None, own, other)[gone]

    def end(self, account_id: str, asker: str, grace: int) -> None:
        """Unless it is paired, or another request has asked since."""
        self._redis.run(_END, (seek_key(account_id),), "asker", asker, grace)

    def end_pairing(self, account_id: str, pairing: Pairing) -> None:
        self._replicated.run(_END, (seek_key(account_id),), "pairing", encode(pairing), 0)

    def wake(self, account_id: str) -> None:
        self._redis.call("PUBLISH", seek_key(account_id), "")
