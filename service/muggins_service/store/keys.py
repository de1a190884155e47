"""Every key in Redis. Keys that one script touches share a hash tag, so a cluster can serve it."""

PREFIX = "muggins:"


def game(game_id: str) -> tuple[str, str, str]:
    """A hash of `revision` and `table`; a list of events; a hash of receipts by request key."""
    stem = f"{PREFIX}{{{game_id}}}"
    return f"{stem}:game", f"{stem}:events", f"{stem}:receipts"


def code(letters: str) -> str:
    """The id of the game that can be joined with these letters."""
    return f"{PREFIX}code:{letters}"


def request(key_digest: bytes) -> str:
    """The game that a create or join with this `Idempotency-Key` went to."""
    return f"{PREFIX}request:{key_digest.hex()}"
