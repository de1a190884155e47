"""A match's result, kept as running sums so that any number of games takes the same memory."""

from collections import Counter
from typing import Any

from .games import SOURCES, Outcome

_Z = 1.96


def _student_t(freedom: int) -> float:
    """The 97.5th percentile: listed at first, then by its series, which is good to 0.003."""
    listed = (12.706, 4.303, 3.182, 2.776, 2.571)
    if freedom <= len(listed):
        return listed[freedom - 1]
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


class _Mean:
    def __init__(self) -> None:
        self.count, self._sum, self._squares = 0, 0.0, 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self._sum += value
        self._squares += value * value

    @property
    def mean(self) -> float:
        return self._sum / self.count

    @property
    def variance(self) -> float:
        """Of the mean."""
        return max(self._squares / self.count - self.mean**2, 0) / max(self.count - 1, 1)


class Summary:
    """The two games of a seed aren't independent, so intervals are worked out from pairs."""

    def __init__(self) -> None:
        self.games = 0
        self._first_of_pair: Outcome | None = None
        self._won, self._margin = _Mean(), _Mean()
        self._counts = [Counter[str](), Counter[str]()]

    def add(self, outcome: Outcome) -> None:
        """A game counts once its pair is complete."""
        if self._first_of_pair is None:
            self._first_of_pair = outcome
            return
        pair, self._first_of_pair = (self._first_of_pair, outcome), None
        self.games += 2
        self._won.add(sum(game.winner == 0 for game in pair) / 2)
        self._margin.add(sum(game.scores[0] - game.scores[1] for game in pair) / 2)
        for game in pair:
            self._counts[game.winner].update(
                wins=1, lurches=int(game.games_won > 1), games_won=game.games_won
            )
            for counts, points in zip(self._counts, game.points, strict=True):
                counts.update(points)

    def figures(self) -> dict[str, Any]:
        """Rates and margins are A's, and pairs are in the order A, B."""
        if not self.games:
            return {"games": 0}
        return {
            "games": self.games,
            "win_rate": round(self._won.mean, 5),
            "win_rate_interval": [round(end, 5) for end in self._win_rate_interval()],
            "mean_margin": round(self._margin.mean, 3),
            "mean_margin_interval": self._margin_interval(),
            **{
                name: [counts[name] for counts in self._counts]
                for name in ("wins", "lurches", "games_won")
            },
            "points_a_game": [
                {source: round(counts[source] / self.games, 3) for source in SOURCES}
                for counts in self._counts
            ],
        }

    def _margin_interval(self) -> list[float] | None:
        """One pair says nothing of the spread."""
        if self._margin.count < 2:
            return None
        spread = _student_t(self._margin.count - 1) * self._margin.variance**0.5
        return [round(self._margin.mean + each, 3) for each in (-spread, spread)]

    def _win_rate_interval(self) -> tuple[float, float]:
        """From the pairs and a few imagined ones, won and lost, as Agresti and Coull propose.

        That keeps it honest when there are few games, or when they all went one way.
        """
        pairs, imagined = self._won.count, _Z**2
        squares = pairs * (self._won.variance * max(pairs - 1, 1) + self._won.mean**2)
        total = pairs + imagined
        centre = (pairs * self._won.mean + imagined / 2) / total
        spread = _Z * (((squares + imagined / 2) / total - centre**2) / total) ** 0.5
        return max(centre - spread, 0), min(centre + spread, 1)
