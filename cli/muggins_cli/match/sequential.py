"""A sequential test of A's win rate, which says when enough pairs have been played.

It is Wald's test on the generalised likelihood ratio, as chess engines are tested. A pair is lost,
split or won, and each hypothesis takes whichever chances of those best fit the pairs so far.
"""

from collections.abc import Sequence
from math import log, sqrt
from typing import Any, NamedTuple

_SCORES = (0, 0.5, 1)
# Stands for a count of none, which would leave the best fit on the edge of what is possible.
_A_TRACE = 1e-6


class Hypotheses(NamedTuple):
    """A wins at most `low` of its games, or at least `high`."""

    low: float
    high: float
    # The chances of deciding on `high` when it is `low`, and on `low` when it is `high`.
    alpha: float
    beta: float

    @property
    def bounds(self) -> tuple[float, float]:
        return log(self.beta / (1 - self.alpha)), log((1 - self.beta) / self.alpha)

    def log_ratio(self, pairs: Sequence[int]) -> float:
        """`pairs` are the numbers lost, split and won."""
        return _misfit(pairs, self.low) - _misfit(pairs, self.high)

    def verdict(self, pairs: Sequence[int]) -> str | None:
        ratio, (lower, upper) = self.log_ratio(pairs), self.bounds
        return "high" if ratio >= upper else "low" if ratio <= lower else None

    def figures(self, pairs: Sequence[int]) -> dict[str, Any]:
        return self._asdict() | {
            "llr": round(self.log_ratio(pairs), 3),
            "bounds": [round(bound, 3) for bound in self.bounds],
            "verdict": self.verdict(pairs),
        }


def _misfit(pairs: Sequence[int], rate: float) -> float:
    """The log likelihood that is lost by holding the mean score to `rate`.

    The best chances are the observed ones divided by 1 + tilt * gap, where a gap is a score less
    the rate. With three scores, the tilt that gives the right mean is the root of a quadratic.
    """
    counts, gaps = [count or _A_TRACE for count in pairs], [score - rate for score in _SCORES]
    weighted = [count * gap for count, gap in zip(counts, gaps, strict=True)]
    square = sum(counts) * gaps[0] * gaps[1] * gaps[2]
    linear = sum(each * (sum(gaps) - gap) for each, gap in zip(weighted, gaps, strict=True))
    constant = sum(weighted)
    tilt = 2 * constant / (sqrt(max(linear**2 - 4 * square * constant, 0)) - linear)
    return sum(count * log(1 + tilt * gap) for count, gap in zip(pairs, gaps, strict=True) if count)
