"""How a game moves two ratings: OpenSkill's Bradley-Terry model, set for a game of much luck."""

from math import exp, hypot, log, sqrt

from openskill.models import BradleyTerryFull

from ..people.rating import Rating

# The fixed points of each pool, as `python -m benchmarks.rating_pools` fits them.
HOUSE_VALUES = {
    "six_card": {"random": 741, "novice": 1283, "club": 1500, "expert": 1571},
    "family_five": {"random": 1013, "novice": 1336, "club": 1500, "expert": 1537},
}
# Each game that two accounts have had on one day makes their next worth this much of the last.
REPEAT_WORTH = 0.7
# As on Elo's scale, 400 points are odds of ten to one.
_SCALE = 400 / log(10)
_MODEL = BradleyTerryFull(
    beta=_SCALE / sqrt(2),
    # How far a player's strength may drift from one game to the next.
    tau=0.5,
    # The library would otherwise hold the deviation up, and so keep ratings jumpy.
    gamma=lambda *_: 1.0,
)


def house_rating(deal: str, bot: str) -> Rating:
    return Rating(float(HOUSE_VALUES[deal][bot]), 0.0)


def after_game(winner: Rating, loser: Rating) -> tuple[Rating, Rating]:
    [won], [lost] = _MODEL.rate([[_MODEL.rating(x.value, x.deviation)] for x in (winner, loser)])
    return Rating(won.mu, won.sigma, winner.games + 1), Rating(lost.mu, lost.sigma, loser.games + 1)


def after_rated_game(
    winner: Rating, loser: Rating, *, met_today: int, was_played_out: bool
) -> tuple[Rating, Rating]:
    """As `after_game`, less what two accounts in league could arrange between them.

    `was_played_out` is false if the game ended before its first show.
    """
    won, lost = after_game(winner, loser)
    weight = REPEAT_WORTH**met_today
    is_a_gift = loser.is_provisional and not was_played_out
    return _towards(winner, won, 0 if is_a_gift else weight), _towards(loser, lost, weight)


def _towards(before: Rating, after: Rating, weight: float) -> Rating:
    value = before.value + weight * (after.value - before.value)
    deviation = before.deviation + weight * (after.deviation - before.deviation)
    return Rating(value, deviation, after.games)


def win_chance(one: Rating, other: Rating) -> float:
    """That by which a game is rated. The library's `predict_win` follows another curve."""
    scale = hypot(_SCALE, one.deviation, other.deviation)
    return 1 / (1 + exp((other.value - one.value) / scale))
