"""A pairing is two entrants' meeting: one game in a round robin, or a match in a knockout."""

from typing import NamedTuple


class Score(NamedTuple):
    """Of one game. `winner` is 0 or 1 within the pairing, or None if both lost."""

    winner: int | None
    spread: int = 0
    game_points: int = 0
    # Empty for a forfeit.
    points: tuple[int, ...] = ()
    game_id: str | None = None
    # How it ended, as its result has it.
    reason: str = "forfeit"
    result_id: int = 0


class Pairing(NamedTuple):
    round: int
    # None for one who has yet to come through the knockout.
    entrants: tuple[int | None, int | None]
    # Who deals first, as 0 or 1. None if they cut.
    dealer: int | None = None
    # 0 in a round robin.
    best_of: int = 0
    # The pairing that the winner goes on to, and their place in it.
    feeds: tuple[int, int] | None = None
    # The one that is in play.
    game_id: str | None = None
    scores: tuple[Score, ...] = ()
    is_over: bool = False
    # An entrant's number.
    winner: int | None = None
    # One game between two whom a round robin has left exactly level.
    is_tiebreak: bool = False
    # Whether a game is due or in play, though Redis may not have it yet.
    has_game: bool = False
    # On boards: where it is played, and the scores that each side reports for its next game.
    table: int | None = None
    reports: tuple[tuple[int, ...] | None, ...] = (None, None)
    is_corrected: bool = False

    @property
    def is_knockout(self) -> bool:
        return self.best_of > 0 and not self.is_tiebreak

    @property
    def game_ids(self) -> list[str]:
        return [*filter(None, [*(score.game_id for score in self.scores), self.game_id])]

    @property
    def next_dealer(self) -> int | None:
        """The loser deals next."""
        winner = self.scores[-1].winner if self.scores else None
        return self.dealer if winner is None else 1 - winner

    @property
    def wins(self) -> tuple[int, int]:
        winners = [score.winner for score in self.scores]
        return winners.count(0), winners.count(1)
