"""Every key in Redis. Keys that one script touches share a hash tag, so a cluster can serve it."""

from typing import NamedTuple

PREFIX = "muggins:"


# Sorted sets of public games by when they were created, and of chores by when they are due.
LOBBY = f"{PREFIX}lobby"
QUEUES = {name: f"{PREFIX}{{agenda}}:{name}" for name in ("clocks", "upkeep", "webhooks")}
# A hash of when a worker last looked at the agenda, and a sorted set of the times that none did.
PULSE = f"{PREFIX}{{agenda}}:pulse"
OUTAGES = f"{PREFIX}{{agenda}}:outages"


class GameKeys(NamedTuple):
    game: str  # A hash of `revision`, `seq` and `table`. Also the channel for its listeners.
    events: str  # A list of the entries that event_log.py writes.
    receipts: str  # A hash, by request key.
    outbox: str  # A hash of webhook messages not yet delivered.


def game(game_id: str) -> GameKeys:
    stem = f"{PREFIX}{{{game_id}}}"
    return GameKeys(f"{stem}:game", f"{stem}:events", f"{stem}:receipts", f"{stem}:outbox")


def code(letters: str) -> str:
    """The id of the game that can be joined with these letters."""
    return f"{PREFIX}code:{letters}"


def request(key_digest: bytes) -> str:
    """The game or player that a request with this `Idempotency-Key` went to."""
    return f"{PREFIX}request:{key_digest.hex()}"


def player(player_id: str) -> str:
    return f"{PREFIX}player:{player_id}"


def games_of(player_id: str) -> str:
    """A sorted set of the player's games, by when they finished."""
    return f"{PREFIX}player:{player_id}:games"


def record(owner: str) -> tuple[str, str]:
    """A hash of counts, in all and by opponent; a sorted set of those opponents, for paging."""
    return f"{PREFIX}record:{{{owner}}}", f"{PREFIX}record:{{{owner}}}:opponents"


def counted(owner: str, game_id: str) -> str:
    """Marks that the game is in the owner's record, for as long as the game is kept."""
    return f"{PREFIX}record:{{{owner}}}:counted:{game_id}"


def rate(counter: str) -> str:
    return f"{PREFIX}rate:{counter}"
