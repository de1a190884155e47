import random
from math import log

import numpy as np
import pytest

from benchmarks.sequential import run_test
from muggins_cli.match.sequential import Hypotheses


def best_fit(pairs, rate):
    """By trying every share of split pairs that leaves the mean at `rate`."""
    split = np.linspace(0, 2 * min(rate, 1 - rate), 200_001)[1:-1]
    return max(np.log([1 - rate - split / 2, split, rate - split / 2]).T @ pairs)


@pytest.mark.parametrize(
    "pairs", [(30, 100, 45), (500, 2000, 480), (0, 5, 9), (3, 0, 1), (7, 2, 0)]
)
@pytest.mark.parametrize(("low", "high"), [(0.5, 0.52), (0.45, 0.5), (0.6, 0.8)])
def test_the_ratio_is_that_of_the_best_fits(pairs, low, high):
    found = Hypotheses(low, high, 0.05, 0.05).log_ratio(pairs)
    assert found == pytest.approx(best_fit(pairs, high) - best_fit(pairs, low), abs=0.005)


def test_the_bounds_are_walds():
    assert Hypotheses(0.5, 0.52, 0.05, 0.1).bounds == (log(0.1 / 0.95), log(0.9 / 0.05))


@pytest.mark.parametrize(("truth", "wrong", "stated"), [(0.5, "high", 0.05), (0.56, "low", 0.2)])
def test_it_errs_about_as_often_as_it_states(truth, wrong, stated):
    test, chance = Hypotheses(0.5, 0.56, 0.05, 0.2), random.Random(1)
    errors = sum(run_test(test, truth, 0.7, chance)[0] == wrong for _ in range(600))
    assert 0.5 * stated < errors / 600 < 1.25 * stated
