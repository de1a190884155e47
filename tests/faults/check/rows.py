"""Each person's history has one row for each game that counts for them, and no other."""

from collections import Counter, defaultdict

from ..history import moment_of
from .counting import credited, was_handed_the_win

_OF_THE_RESULT = ("winner", "kind", "reason")


def mistakes(history):
    if history.rows is None:
        return
    earned = defaultdict(Counter)
    for game in history.games:
        for seat, person in credited(game).items():
            earned[person][_due(game, seat, person)] += 1

    for person in history.rows | earned:
        due, kept = earned.get(person, Counter()), [*map(_kept, history.rows.get(person, ()))]
        for row in due - Counter(kept):
            yield "wrong history", f"{person} lacks {row}"
        for row in Counter(kept) - due:
            yield "wrong history", f"{person} has {row} too many"
        times = [row[0] for row in kept]
        if times != sorted(times, reverse=True):
            yield "wrong history", f"that of {person} is not latest first"


def missed_at_a_glance(game):
    """The end that was seen may be a timeout that a failover then undid."""
    glance = game.glance
    is_due = glance and glance.finished_at == game.finished_at and 0 in credited(game)
    if is_due and glance.path == "/v1/standings" and 0 in game.registered and not game.club:
        is_due = not was_handed_the_win(game, 0)
    if is_due and not glance.games:
        yield "result late", f"{glance.path} lacked it, after its end had been seen"


def _due(game, seat, person):
    # A guest's history is read with no key, and none of the games is public.
    game_id = game.id if person.verified or person.app else None
    return (
        *(game.finished_at, game_id, seat, tuple(game.names), tuple(game.result["scores"])),
        *(game.rules["preset"], *(game.result[name] for name in _OF_THE_RESULT)),
    )


def _kept(row):
    return (
        *(moment_of(row["finished_at"]), row["game_id"], row["seat"], tuple(row["names"])),
        *(tuple(row["scores"]), row["preset"], *(row[name] for name in _OF_THE_RESULT)),
    )
