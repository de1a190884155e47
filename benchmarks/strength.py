"""How often one bot beats another: python -m benchmarks.strength expert club"""

import argparse
from collections import Counter
from functools import partial
from typing import NamedTuple

from muggins_engine import PRESETS, Rules, preset

from .arena import lineups, mean_and_margin, on_every_core, play_game


class Round(NamedTuple):
    """One seed, played from each side. The games of a round aren't independent; rounds are."""

    won: float
    first_dealer_won: float
    # Points by role and source in the deals that were played to their end, and how many those were.
    points: Counter[str]


def play_round(first: str, second: str, rules: Rules, players: int, seed: str) -> Round:
    wins, dealer_wins, points = [], [], Counter[str]()
    for side, bots in lineups(first, second, players):
        game, log = play_game(rules, bots, seed)
        assert game.result is not None
        wins.append(game.result.winner == side)
        dealer_wins.append(game.result.winner == 0)
        dealer, in_deal = None, Counter[str]()
        for event in log:
            if event.type == "dealt":
                points += in_deal
                dealer, in_deal = event.seat, Counter(deals=1)
            elif event.type == "scored":
                source = event.source if event.source in ("hand", "crib") else "pegging"
                role = "dealer" if event.seat == dealer else "others"
                in_deal[f"{role} {source}"] += event.points or 0
    return Round(sum(wins) / len(wins), sum(dealer_wins) / len(wins), points)


def match(
    first: str, second: str, rules: Rules, players: int, games: int, seed: str
) -> list[Round]:
    work = partial(play_round, first, second, rules, players)
    return on_every_core(work, seed, games // (3 if players == 3 else 2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs=2, help="house bots, yardstick, or paths (see arena.py)")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--preset", choices=PRESETS, default="standard")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--seed", default="trial")
    options = parser.parse_args()
    first, second = options.bots
    rounds = match(
        first, second, preset(options.preset), options.players, options.games, options.seed
    )

    for what, samples in (
        (f"{first} wins", (each.won for each in rounds)),
        ("the first dealer wins", (each.first_dealer_won for each in rounds)),
    ):
        print("{} {:.2%} ± {:.2%}".format(what, *mean_and_margin(samples)))
    points = sum((each.points for each in rounds), Counter[str]())
    deals = points.pop("deals")
    print(
        "points a deal:", ", ".join(f"{name} {points[name] / deals:.2f}" for name in sorted(points))
    )


if __name__ == "__main__":
    main()
