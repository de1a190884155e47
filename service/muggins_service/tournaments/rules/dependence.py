"""Which later pairings rest on a result, and so can't stand if it changes."""

from collections.abc import Container, Sequence

from .pairings import Pairing, Score
from .progress import Draw
from .scorecards import standings


def without_forfeits(pairing: Pairing, withdrawn: Container[int | None]) -> tuple[Score, ...]:
    """Its scores, less the last few if those follow only from someone's having left."""
    scores = list(pairing.scores)
    while scores and not (scores[-1].points or scores[-1].game_id):
        losers = (x for side, x in enumerate(pairing.entrants) if side != scores[-1].winner)
        if not all(each in withdrawn for each in losers):
            break
        scores.pop()
    return tuple(scores)


def has_begun(pairing: Pairing, withdrawn: Container[int | None]) -> bool:
    return bool(pairing.has_game or any(pairing.reports) or without_forfeits(pairing, withdrawn))


def unsettled_by(draw: Draw, number: int, changed: Pairing) -> list[int]:
    """The pairings that would not have been drawn as they are, had this one always been so."""
    pairings, was = draw.pairings, draw.pairings[number]
    if not was.is_over:
        return []
    if was.is_knockout:
        later = _fed_by(pairings, was)
    else:
        after = was.round if was.is_tiebreak else 0
        later = [n for n, each in enumerate(pairings) if each.best_of and each.round > after]
    if not (later and changed.is_over):
        return later
    if was.best_of:
        return later if changed.winner != was.winner else []
    going_on = {entrant for each in later for entrant in pairings[each].entrants}
    before = _places(draw.field, pairings)
    lowest = max(place for place, entrant in before if entrant in going_on)
    now = _places(draw.field, (*pairings[:number], changed, *pairings[number + 1 :]))
    is_same = [x for x in before if x[0] <= lowest] == [x for x in now if x[0] <= lowest]
    return [] if is_same else later


def _fed_by(pairings: Sequence[Pairing], pairing: Pairing) -> list[int]:
    fed = []
    while pairing.is_over and pairing.feeds:
        fed.append(pairing.feeds[0])
        pairing = pairings[fed[-1]]
    return fed


def _places(field: Sequence[int], pairings: Sequence[Pairing]) -> list[tuple[int, int]]:
    """By the round robin alone."""
    table = standings(field, [each for each in pairings if not each.best_of])
    return [(place, scorecard.entrant) for place, scorecard in table]
