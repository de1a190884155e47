"""How a game ended, and what the win is worth."""

from typing import NamedTuple

from ._rules import Rules

GAMES_WON = {None: 0, "win": 1, "lurch": 2, "skunk": 2, "double_skunk": 3}


class Result(NamedTuple):
    """`winner` is a side. `reason` is "target", "resigned", "timeout" or "abandoned"."""

    winner: int | None
    reason: str
    scores: tuple[int, ...]
    kind: str | None
    games_won: int
    seed: str
    entropy: str


def kind_of_win(rules: Rules, best_losing_score: int) -> str:
    if rules.lurch == "half" and best_losing_score < (rules.target + 1) // 2:
        return "lurch"
    if rules.lurch == "skunk" and best_losing_score < rules.target - 60:
        return "double_skunk"
    if rules.lurch == "skunk" and best_losing_score < rules.target - 30:
        return "skunk"
    return "win"
