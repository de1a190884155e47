"""What a finished game is worth on a score card, as the American Cribbage Congress counts it."""

from muggins_engine import Game

_WIN, _SKUNK, _SKUNK_MARGIN = 2, 3, 31


def spread(game: Game, side: int) -> int:
    """How far the winner was ahead of the best loser, or a loser behind the winner."""
    result = game.result
    assert result is not None
    assert result.winner is not None
    scores = list(result.scores)
    if game.rules.concession == "scored":
        scores[result.winner] = game.rules.target
    if side != result.winner:
        return scores[side] - scores[result.winner]
    return scores[side] - max(score for other, score in enumerate(scores) if other != side)


def game_points(game: Game, side: int) -> int:
    """A double skunk is worth no more than a skunk, and a plain concession is never either."""
    result = game.result
    if result is None or side != result.winner:
        return 0
    is_scored = result.reason == "target" or game.rules.concession == "scored"
    return _SKUNK if is_scored and spread(game, side) >= _SKUNK_MARGIN else _WIN
