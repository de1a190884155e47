"""The CPU time of the expert's decisions and of an analysis: python -m benchmarks.thinking"""

import gc
import time
from collections.abc import Callable
from dataclasses import replace
from statistics import fmean
from typing import TypeVar

from muggins_engine import View
from muggins_strategy.analysis import analyse
from muggins_strategy.bots import BOTS, load_lookups
from muggins_strategy.variants import VARIANTS

from .arena import play_game

GAMES = 100
T = TypeVar("T")


def timed(decide: Callable[[View, int], T], times: list[float]) -> Callable[[View, int], T]:
    def decide_and_time(view: View, roll: int) -> T:
        start = time.process_time()
        choice = decide(view, roll)
        times.append(time.process_time() - start)
        return choice

    return decide_and_time


def main() -> None:
    # As a worker does before it serves.
    load_lookups()
    gc.freeze()
    expert = BOTS["expert"]
    for variant in VARIANTS.values():
        rules, players = variant.rules, variant.players
        times: dict[str, list[float]] = {"discard": [], "card": [], "analysis": []}
        bot = replace(
            expert,
            discard=timed(expert.discard, times["discard"]),
            play=timed(expert.play, times["card"]),
        )
        for number in range(GAMES):
            game, log = play_game(rules, [bot] * players, f"thinking-{number}")
            start = time.process_time()
            analyse(rules, players, (0,) * len(game.scores), log)
            times["analysis"].append(time.process_time() - start)
        figures = (
            f"{what} {fmean(each) * 1e3:.2f} (worst {max(each) * 1e3:.1f})"
            for what, each in times.items()
        )
        print(f"{variant.name}, ms:", ", ".join(figures), flush=True)


if __name__ == "__main__":
    main()
