"""Are the error rates of `muggins match --sprt` as stated? python -m benchmarks.sequential"""

import argparse
from functools import partial
from random import Random
from statistics import fmean

from muggins_cli.match.sequential import Hypotheses

from .arena import mean_and_margin, on_every_core

# Each with the share of pairs that are split: nearly all, between two versions of one bot.
TRIALS = [
    (Hypotheses(0.50, 0.52, 0.05, 0.05), 0.7),
    (Hypotheses(0.50, 0.52, 0.05, 0.05), 0.95),
    (Hypotheses(0.50, 0.55, 0.01, 0.10), 0.7),
    (Hypotheses(0.50, 0.60, 0.05, 0.05), 0.5),
]


def run_test(test: Hypotheses, rate: float, split: float, chance: Random) -> tuple[str, int]:
    """The verdict on a bot that truly wins at `rate`, and the games that it took."""
    pairs = [0, 0, 0]
    while not (verdict := test.verdict(pairs)):
        draw = chance.random()
        pairs[0 if draw < 1 - rate - split / 2 else 2 if draw > 1 - rate + split / 2 else 1] += 1
    return verdict, 2 * sum(pairs)


def _seeded(test: Hypotheses, rate: float, split: float, seed: str) -> tuple[str, int]:
    return run_test(test, rate, split, Random(seed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4000, help="for each figure")
    runs = parser.parse_args().runs
    for test, split in TRIALS:
        for rate, wrong, stated in ((test.low, "high", test.alpha), (test.high, "low", test.beta)):
            results = on_every_core(partial(_seeded, test, rate, split), f"sprt-{rate}", runs)
            errors, margin = mean_and_margin(verdict == wrong for verdict, _ in results)
            print(
                f"{test.low:.0%} or {test.high:.0%}, {split:.0%} split, truly {rate:.0%}: "
                f"wrong in {errors:.1%} ± {margin:.1%}, stated {stated:.0%}, "
                f"after {fmean(games for _, games in results):.0f} games"
            )


if __name__ == "__main__":
    main()
