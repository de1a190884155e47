"""Which games count, and for whom."""

from ..history import Person


def person_in(game, seat):
    """A guest who joins an app's game with the code alone is not the app's."""
    is_registered = seat in game.registered
    has_joined = any(move.seat == seat and move.action == "join" for move in game.moves)
    app = None if is_registered or has_joined else game.app
    return Person(game.names[seat], game.club, is_registered, app)


def credited(game):
    """The people whose results the game goes into, by seat. Nobody, if it doesn't count."""
    if game.result is None or game.result["winner"] is None:
        return {}
    if game.rules and game.rules["concession"] == "scored":
        return {seat: person_in(game, seat) for seat in game.logs}
    # A discard that the clock made is no acknowledged move.
    discarded = {move.seat for move in game.moves if move.action == "discard"}
    # But a registered player answers for it, once a starter has been turned.
    answering = discarded | game.registered
    has_begun = any(event.type == "starter" for event in game.logs[0])
    is_played_out = game.registered and game.result["reason"] == "target"
    if not (is_played_out or game.logs.keys() <= (answering if has_begun else discarded)):
        return {}
    return {seat: person_in(game, seat) for seat in answering}
