"""Do ratings predict results? python -m benchmarks.rating_pools

Every two house bots play, and their values are fitted to the results. Then leagues are simulated
in which each bot is a newcomer, and each game's result is drawn from those that were played.
Each is run with the model alone, and with what guards it against accounts in league.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import combinations, pairwise, product
from random import Random
from statistics import fmean, median

from muggins_engine import preset
from muggins_service.people.rating import Rating
from muggins_service.results.rating_model import (
    after_game,
    after_rated_game,
    house_rating,
    win_chance,
)
from muggins_strategy.bots import BOTS

from .strength import match

# By the stronger bot and the weaker, the share of their games that the stronger won.
Rates = dict[tuple[str, str], float]
Rate = Callable[[Rating, Rating], tuple[Rating, Rating]]
_LEAGUES, _ROUNDS = 400, 600
# Of honest games, the share that is given up before the first show.
_GIVEN_UP = 0.02


def play_pairs(name: str, games: int) -> Rates:
    return {
        (stronger, weaker): fmean(
            each.won for each in match(stronger, weaker, preset(name), 2, games, "pools")
        )
        for weaker, stronger in combinations(BOTS, 2)
    }


def fit(rates: Rates) -> dict[str, int]:
    """The likeliest values, with `club` at a newcomer's."""
    values = dict.fromkeys(BOTS, 0.0)
    for _ in range(20_000):
        for (one, other), rate in rates.items():
            surprise = rate - win_chance(Rating(values[one], 0), Rating(values[other], 0))
            values[one] += 5 * surprise
            values[other] -= 5 * surprise
    return {bot: round(Rating().value + value - values["club"]) for bot, value in values.items()}


class Leagues:
    """In a round each newcomer plays once: all against each other, or all against house bots.

    With `rounds_a_day` of None, the model has no guards.
    """

    def __init__(self, deal: str, rates: Rates, rounds_a_day: int | None) -> None:
        self._deal, self._rates, self._chance = deal, rates, Random(deal)
        self._rounds_a_day, self._met = rounds_a_day, Counter[frozenset[str]]()
        # By pair, the chance that the stronger was given less its result, in each game.
        self.errors: dict[tuple[str, str], list[float]] = defaultdict(list)
        self.established_after: dict[str, list[int]] = defaultdict(list)
        # By two neighbours on the ladder and then by round, the leagues that have them in order.
        self.in_order = {pair: [0] * _ROUNDS for pair in pairwise(BOTS)}
        for _ in range(_LEAGUES):
            self._run_league()

    def _run_league(self) -> None:
        ratings = dict.fromkeys(BOTS, Rating())
        settling = set(BOTS)
        for number in range(_ROUNDS):
            bots = self._chance.sample(list(BOTS), len(BOTS))
            if number % (self._rounds_a_day or 1) == 0:
                self._met.clear()
            if number % 2:
                for one, other in zip(bots[::2], bots[1::2], strict=True):
                    before = ratings[one], ratings[other]
                    ratings[one], ratings[other] = self._play(one, other, *before)
            else:
                for one, house in zip(bots, self._chance.choices(bots, k=len(bots)), strict=True):
                    fixed = house_rating(self._deal, house)
                    ratings[one], _ = self._play(one, house, ratings[one], fixed)
            for bot in [each for each in settling if not ratings[each].is_provisional]:
                settling.remove(bot)
                self.established_after[bot].append(number + 1)
            for (weaker, stronger), rounds in self.in_order.items():
                rounds[number] += ratings[stronger].value > ratings[weaker].value

    def _play(self, one: str, other: str, mine: Rating, theirs: Rating) -> tuple[Rating, Rating]:
        if (other, one) in self._rates:
            return self._play(other, one, theirs, mine)[::-1]
        rate = self._rates.get((one, other), 0.5)
        has_won = self._chance.random() < rate
        if one != other and not (mine.is_provisional or theirs.is_provisional):
            self.errors[one, other].append(win_chance(mine, theirs) - has_won)
        rate_it: Rate = after_game
        was_played_out = self._chance.random() > _GIVEN_UP
        if self._rounds_a_day:
            pair, is_house_game = frozenset((one, other)), not (mine.deviation and theirs.deviation)
            met = 0 if is_house_game else self._met[pair]
            self._met[pair] += not is_house_game
            rate_it = partial(after_rated_game, met_today=met, was_played_out=was_played_out)
        return rate_it(mine, theirs) if has_won else rate_it(theirs, mine)[::-1]


def report(deal: str, rates: Rates) -> None:
    print(f"{deal}: fitted values {fit(rates)}")
    for rounds_a_day in (None, 10):
        print(f" with guards, at {rounds_a_day} games a day" if rounds_a_day else " with no guards")
        leagues = Leagues(deal, rates, rounds_a_day)
        for (stronger, weaker), rate in rates.items():
            errors = leagues.errors[stronger, weaker]
            found = f"{fmean(errors):+.1%} in {len(errors):,} games" if errors else "unknown"
            print(f"  {stronger} beats {weaker} {rate:.2%}; the prediction is out by {found}")
        for (weaker, stronger), rounds in leagues.in_order.items():
            unsure = max([0, *(n + 1 for n, x in enumerate(rounds) if x < 0.95 * _LEAGUES)])
            print(f"  {stronger} is above {weaker} 19 times in 20 from game {unsure + 1}")
        for bot, games in leagues.established_after.items():
            print(f"  {bot} is established after {median(games):.0f} games ({len(games)} leagues)")


def farmed(accomplices: int, games_each: int, *, was_played_out: bool, is_guarded: bool) -> Rating:
    """A newcomer's rating after a day in which new accounts lose to them on purpose."""
    own = Rating()
    for _ in range(accomplices):
        other = Rating()
        for met in range(games_each):
            guarded = partial(after_rated_game, met_today=met, was_played_out=was_played_out)
            own, other = (guarded if is_guarded else after_game)(own, other)
    return own


def report_attacks() -> None:
    for accomplices, games, was_played_out in product((1, 8), (1, 50), (False, True)):
        how = "after the first show" if was_played_out else "at the deal"
        before, after = (
            farmed(accomplices, games, was_played_out=was_played_out, is_guarded=each).value
            for each in (False, True)
        )
        print(f"{accomplices} concede {games} each {how}: {before:.0f}, and guarded {after:.0f}")
    own, games = Rating(), 0
    while own.is_provisional:
        own, games = after_game(own, own._replace(deviation=0))[0], games + 1
    print(f"A newcomer is established after {games} even games against established players")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000, help="for each two bots")
    games = parser.parse_args().games
    won, _ = after_game(Rating(), Rating())
    print(f"A newcomer who beats another gains {won.value - Rating().value:.0f}")
    report_attacks()
    for name in ("standard", "family"):
        report(preset(name).deal, play_pairs(name, games))


if __name__ == "__main__":
    main()
