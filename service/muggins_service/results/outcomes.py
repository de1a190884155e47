"""How a game that was played elsewhere ended, as someone typed it."""

from collections.abc import Sequence
from typing import NamedTuple

from muggins_engine import Rules
from muggins_engine._result import GAMES_WON, kind_of_win

from ..common import Json
from ..common.problems import Problem
from ..games.options import Options
from ..games.table import App, Seat
from ..ratelimits.limits import Limit
from .scoring import ENTERED, FORFEIT, Pegged, Result

ENTERED_RESULTS = Limit("entered results", "1200 per 10 minutes")
TARGET = "target"
# The best hand is the furthest that anyone can count past the last hole.
_BEST_HAND = 29


class Outcome(NamedTuple):
    # A side. None if both sides of a tournament's game failed to come.
    winner: int | None
    # By side. Empty for a walkover.
    scores: tuple[int, ...] = ()


def outcome_in(asked: Json, rules: Rules) -> Outcome:
    """From `scores`, or else from `reason` and `winner`."""
    if asked.get("reason") == FORFEIT:
        if "scores" in asked:
            raise Problem.invalid(("scores", "must be left out of a walkover; give its winner"))
        if (asked.get("winner") or 0) > 1:
            raise Problem.invalid(("winner", "must be 0 or 1 in a walkover"))
        return Outcome(asked.get("winner"))
    if "scores" not in asked:
        raise Problem.invalid(("scores", 'is required, unless reason is "forfeit"'))
    outcome = _played_to(rules.target, asked["scores"])
    if asked.get("winner", outcome.winner) != outcome.winner:
        raise Problem.invalid(("winner", "is not the side that the scores have winning"))
    return outcome


def _played_to(target: int, scores: Sequence[int]) -> Outcome:
    out = [side for side, score in enumerate(scores) if score >= target]
    if len(out) != 1 or max(scores) >= target + _BEST_HAND:
        typed = " and ".join(map(str, scores))
        why = (
            f"the game is to {target}, so the winner must have that and the rest less, not {typed}"
        )
        raise Problem.invalid(("scores", why))
    return Outcome(out[0], tuple(min(score, target) for score in scores))


def entered_result(
    outcome: Outcome,
    rules: Rules,
    seats: tuple[Seat, ...],
    app: App | None,
    options: Options,
    finished_at: int,
) -> Result:
    pegged = dict.fromkeys(range(len(seats)), Pegged())
    walkover = Result(
        finished_at, seats, pegged, app, options, rules.preset, outcome.winner, source=ENTERED
    )
    if not outcome.scores:
        return walkover
    kind = kind_of_win(rules, sorted(outcome.scores)[-2])
    return walkover._replace(
        scores=outcome.scores,
        reason=TARGET,
        kind=kind,
        games_won=GAMES_WON[kind],
        target=rules.target,
    )
