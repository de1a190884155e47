"""Do Luck and Skill measure what they say? python -m benchmarks.ratings --preset family"""

import argparse
from functools import partial
from statistics import correlation, fmean
from typing import NamedTuple

from muggins_engine import PRESETS, Rules, preset
from muggins_strategy.analysis import analyse
from muggins_strategy.bots import BOTS

from .arena import lineups, mean_and_margin, on_every_core, play_game


class Rated(NamedTuple):
    luck: int
    skill: int
    won: bool


def rate_round(first: str, second: str, rules: Rules, seed: str) -> list[tuple[Rated, Rated]]:
    """Two games, with `first` in each seat and fresh cards in each. Its rating comes first."""
    games = []
    for side, bots in lineups(first, second, 2):
        game, log = play_game(rules, bots, f"{seed}-{side}")
        assert game.result is not None
        seats = analyse(rules, 2, (0, 0), log)
        rated = [
            Rated(each.luck.rating, each.skill, game.result.winner == seat)
            for seat, each in enumerate(seats)
        ]
        games.append((rated[side], rated[1 - side]))
    return games


def rate_games(first: str, second: str, rules: Rules, games: int) -> list[tuple[Rated, Rated]]:
    rounds = on_every_core(partial(rate_round, first, second, rules), f"rate-{first}", games // 2)
    return [game for games in rounds for game in games]


def describe(seats: list[Rated]) -> str:
    luck, skill = [each.luck for each in seats], [each.skill for each in seats]
    related = f"{correlation(luck, skill):+.2f}" if len(set(skill)) > 1 else "none (constant)"
    means = "luck {:.1f} ± {:.1f}, skill {:.1f} ± {:.1f}"
    return f"{means.format(*mean_and_margin(luck), *mean_and_margin(skill))}, correlation {related}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="for each pairing")
    parser.add_argument("--preset", choices=PRESETS, default="standard")
    options = parser.parse_args()
    rules = preset(options.preset)

    for name in BOTS:
        games = rate_games(name, name, rules, options.games)
        luckier = fmean(max(game).won for game in games if game[0].luck != game[1].luck)
        seats = [seat for game in games for seat in game]
        print(f"{name} with itself: {describe(seats)}; the luckier wins {luckier:.0%}", flush=True)

    games = rate_games("expert", "random", rules, 2 * options.games)
    print("expert against random:", describe([game[0] for game in games]))
    print("random against expert:", describe([game[1] for game in games]))
    print(
        f"expert outrates random in {fmean(best.skill > worst.skill for best, worst in games):.1%}"
    )


if __name__ == "__main__":
    main()
