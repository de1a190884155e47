"""A deadline that is missed fires once, not early, and only on the seats that missed it."""

from .commits import timeout_of

# These leave the seat's decision open.
_PARTS_OF_A_COUNT = ("claim", "muggins")


def mistakes(game, commits, failovers):
    for commit in commits:
        if commit.late_seats and game.clock is None:
            yield "wrong timeout", f"there is no clock to fire at {commit.first}"
        elif commit.late_seats:
            yield from _early(game, commit, failovers)
            yield from _misdirected(commit, commits)
            yield from _without_effect(game, commit)
    for seat, seq, during in game.lapses:
        if not timeout_of(commits, seat, seq) and not failovers.overlap(during):
            yield "missed timeout", f"seat {seat} let the clock run at {seq}"


def _early(game, commit, failovers):
    dues = [
        due
        for seq, due, read_during in game.deadlines
        if commit.opened <= seq < commit.first
        and not (read_during and failovers.overlap(read_during))
    ]
    if commit.opened:
        # Whatever was shown, a decision has its whole time. So a second firing is early too.
        dues.append(game.logs[0][commit.opened - 1].at + 1000 * game.clock["seconds"])
    if (early := max(dues, default=0) - commit.events[0].at) > 0:
        yield "early timeout", f"the clock fired at {commit.first}, {early} ms before its deadline"


def _misdirected(commit, commits):
    late = commit.late_seats
    if len(set(late)) < len(late):
        yield "wrong timeout", f"a seat is timed out twice at {commit.first}"
    for other in commits:
        move = other.move
        is_in_time = move and other.opened == commit.opened and other.first < commit.first
        if is_in_time and move.seat in late and move.action not in _PARTS_OF_A_COUNT:
            yield "wrong timeout", f"{move[:3]} was made in time, and timed out at {commit.first}"


def _without_effect(game, commit):
    following = commit.events[len(commit.late_seats) :]
    is_forfeited = [event.type for event in following] == ["finished"]
    if not commit.opens_decision or is_forfeited != (game.clock["on_timeout"] == "forfeit"):
        yield "wrong timeout", f"no {game.clock['on_timeout']} follows the one at {commit.first}"
