"""Which games count, and for whom."""

from dataclasses import replace

from ..history import ERASED_NAME


def as_counted(game):
    """With its seats as the results have them. A leaver takes a stand-in's loss, but no win."""
    names, registered, logs = list(game.names), game.registered, dict(game.logs)
    for seat in game.gone - game.erased if game.result and game.on_leave != "resign" else ():
        if game.has_won(seat) or not _had_played(game, seat):
            names[seat], registered = game.on_leave.title(), registered - {seat}
            logs.pop(seat, None)
    for seat in game.erased:
        names[seat] = ERASED_NAME
    return replace(game, names=names, registered=registered, logs=logs) if game.gone else game


def _had_played(game, seat):
    if game.rules["concession"] != "scored":
        return any(move.seat == seat and move.action == "discard" for move in game.moves)
    types = [event.type for event in game.logs[0]]
    return "dealt" in types[: types.index("left")]


def credited(game):
    """The people whose results the game goes into, by seat. Nobody, if it doesn't count."""
    return {seat: game.person_in(seat) for seat in _counted_seats(game) - game.erased}


def was_handed_the_win(game, seat):
    """The public standings leave out a win that anyone but a registered player conceded."""
    losers = {other for other in range(len(game.names)) if not game.has_won(other)}
    return seat not in losers and game.result["reason"] != "target" and losers - game.registered


def _counted_seats(game):
    if game.result is None or game.result["winner"] is None:
        return set()
    if game.rules and game.rules["concession"] == "scored":
        return set(game.logs)
    # A discard that the clock made is no acknowledged move.
    discarded = {move.seat for move in game.moves if move.action == "discard"}
    # But a registered player answers for it, once a starter has been turned.
    answering = discarded | game.registered
    has_begun = any(event.type == "starter" for event in game.logs[0])
    is_played_out = game.registered and game.result["reason"] == "target"
    if not (is_played_out or game.logs.keys() <= (answering if has_begun else discarded)):
        return set()
    return answering & game.logs.keys()
