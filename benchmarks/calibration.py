"""Is `win_chance` the share of games that are won? python -m benchmarks.calibration

The expert plays itself, and its forecast for each choice that it makes is set against the result.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import count, product
from typing import NamedTuple

from muggins_engine import PRESETS, Card, Rules, View, preset
from muggins_strategy.bots import BOTS
from muggins_strategy.discarding import rank_discards
from muggins_strategy.pegging import rank_plays
from muggins_strategy.positions import discard_position, play_position

from .arena import mean_and_margin, on_every_core, play_game

LATE_SCORES = range(110, 121)
# Games from a late score go on until each error is surely within the limit, or these are played.
LIMIT, MOST_GAMES, GAMES_AT_ONCE = 0.03, 6000, 300


class Forecast(NamedTuple):
    action: str
    seat: int
    chance: float
    won: bool


def forecasts(rules: Rules, scores: tuple[int, int] | None, seed: str) -> list[Forecast]:
    """Those of one game, in order. Seat 0 deals first."""
    made: list[tuple[str, int, float]] = []

    def note(action: str, view: View, chance: float | None) -> None:
        assert view.you is not None
        assert chance is not None
        made.append((action, view.you.seat, chance))

    def discard(view: View, roll: int) -> tuple[Card, ...]:
        best = rank_discards(discard_position(view))[0]
        note("discard", view, best.win_chance)
        return best.cards

    def play(view: View, roll: int) -> Card:
        best = rank_plays(play_position(view))[0]
        note("card", view, best.win_chance)
        return best.card

    expert = replace(BOTS["expert"], discard=discard, play=play)
    result = play_game(rules, [expert, expert], seed, scores)[0].result
    assert result is not None
    return [Forecast(*each, won=each[1] == result.winner) for each in made]


def error_of(games: Iterable[list[Forecast]]) -> tuple[float, float]:
    """The mean forecast less the share won, and its margin. A game's forecasts share a result."""
    totals = [(sum(each.chance - each.won for each in game), len(game)) for game in games]
    a_game = sum(number for _, number in totals) / len(totals)
    error = sum(total for total, _ in totals) / len(totals) / a_game
    return error, mean_and_margin((total - error * number) / a_game for total, number in totals)[1]


def by_tenths(rules: Rules, number: int) -> None:
    games = on_every_core(partial(forecasts, rules, None), "calibration", number)
    for action in ("discard", "card"):
        tenths: dict[int, list[list[Forecast]]] = defaultdict(list)
        for game, tenth in product(games, range(10)):
            alike = (each for each in game if each.action == action)
            tenths[tenth].append([each for each in alike if min(int(10 * each.chance), 9) == tenth])
        errors = ("{:+.1%} ± {:.1%}".format(*error_of(each)) for each in tenths.values())
        print(f"{action}s, by tenths:", ", ".join(errors), flush=True)


def by_score(rules: Rules, scores: tuple[int, int]) -> None:
    """Each seat's first discard, and all its cards, in games that start at this score."""
    games: list[list[Forecast]] = []
    for batch in count():
        prefix = f"calibration-{scores}-{batch}"
        games += on_every_core(partial(forecasts, rules, scores), prefix, GAMES_AT_ONCE)
        errors = [error_of([game[seat]] for game in games) for seat in range(2)]
        if len(games) >= MOST_GAMES or all(abs(each) + margin < LIMIT for each, margin in errors):
            break
    errors += [
        error_of([each for each in game if each[:2] == ("card", seat)] for game in games)
        for seat in range(2)
    ]
    figures = ("{:+.1%} ± {:.1%}".format(*each) for each in errors)
    print(*scores, f"({len(games)} games):", ", ".join(figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "measure",
        choices=("tenths", "level", "late"),
        help="late is every score from 110 all up, and level only its ties",
    )
    parser.add_argument("--games", type=int, default=10_000, help="whole games, for tenths")
    parser.add_argument("--preset", choices=PRESETS, default="standard")
    options = parser.parse_args()
    rules = preset(options.preset, target=121)
    if options.measure == "tenths":
        by_tenths(rules, options.games)
        return
    print("By the dealer's score and the other's: their first discards, and then their cards.")
    for dealer, other in product(LATE_SCORES, repeat=2):
        if options.measure == "late" or dealer == other:
            by_score(rules, (dealer, other))


if __name__ == "__main__":
    main()
