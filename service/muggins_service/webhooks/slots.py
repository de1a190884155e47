"""Sharing a worker's deliveries, so that receivers which hang can't take them all."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from .messages import address_of

SLOTS = 400
# The rest are kept for servers that have no delivery under way.
_SLOTS_FOR_BUSY_SERVERS = 256
_SLOTS_A_SERVER, _SLOTS_A_URL = 64, 16

# By URL, by host and port, and in all.
_in_use = Counter[object]()
_ALL = "all"


@contextmanager
def slot_for(url: str) -> Iterator[bool]:
    """Whether a delivery to the URL may be made now."""
    server = address_of(url)
    has_room = not _in_use[server] or _in_use[_ALL] < _SLOTS_FOR_BUSY_SERVERS
    if not (has_room and _in_use[server] < _SLOTS_A_SERVER and _in_use[url] < _SLOTS_A_URL):
        yield False
        return
    taken = (url, server, _ALL)
    _in_use.update(taken)
    try:
        yield True
    finally:
        _in_use.subtract(taken)
        for each in taken:
            if not _in_use[each]:
                del _in_use[each]
