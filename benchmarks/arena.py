"""Bots against each other on the engine alone, with every seed played from every seat."""

import importlib.util
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from statistics import fmean, stdev
from typing import Any, TypeVar

from muggins_engine import Card, Event, Game, Rules, Setup, View, apply, new_game, view
from muggins_strategy.bots import BOT_AUTO, BOTS, Bot

from .handicaps import HANDICAPPED

T = TypeVar("T")


@cache
def contender(name: str) -> Bot:
    """A house bot, a handicapped expert, or the path of a Python file for two players.

    The file has `discard(hand, is_dealer)` and `play(hand, pile, seen, opponents_cards_left)`.
    """
    if bot := BOTS.get(name) or HANDICAPPED.get(name):
        return bot
    spec = importlib.util.spec_from_file_location("contender", name)
    if spec is None or spec.loader is None:
        raise SystemExit(f"{name} is neither a house bot nor a Python file")
    module: Any = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)

    def discard(seen: View, roll: int) -> tuple[Card, ...]:
        assert seen.you is not None
        return tuple(module.discard(list(seen.you.hand), seen.dealer == seen.you.seat))

    def play(seen: View, roll: int) -> Card:
        you = seen.you
        assert you is not None
        known = [
            *you.hand,
            *you.discards,
            seen.starter,
            *seen.seats[0].played,
            *seen.seats[1].played,
        ]
        left = seen.seats[1 - you.seat].cards_left
        return str(module.play(list(you.hand), list(seen.pile), known, left))

    return Bot(name, 0, "", calls_muggins=True, discard=discard, play=play)


def play_game(rules: Rules, bots: Sequence[Bot], seed: str) -> tuple[Game, list[Event]]:
    """Seat 0 deals first, so one seed gives a seat the same cards whoever sits in it."""
    players = len(bots)
    game, events = new_game(
        rules, seed=seed, players=players, autos=[BOT_AUTO] * players, setup=Setup(dealer=0)
    )
    log = list(events)
    while game.waiting_on:
        seat = game.waiting_on[0]
        game, events = apply(game, seat, bots[seat].choose(view(game, seat), seed))
        log += events
    return game, log


def lineups(first: str, second: str, players: int) -> Iterator[tuple[int, list[Bot]]]:
    """Each side that `first` can take, with `second` on all the others."""
    sides = 3 if players == 3 else 2
    for side in range(sides):
        yield (
            side,
            [contender(first if seat % sides == side else second) for seat in range(players)],
        )


def on_every_core(work: Callable[[str], T], prefix: str, seeds: int) -> list[T]:
    with ProcessPoolExecutor(int(os.environ.get("JOBS", 0)) or None) as pool:
        return list(pool.map(work, (f"{prefix}-{number}" for number in range(seeds)), chunksize=50))


def mean_and_margin(samples: Iterable[float]) -> tuple[float, float]:
    """The mean, and half the width of its 95% interval."""
    values = list(samples)
    return fmean(values), 1.96 * stdev(values) / len(values) ** 0.5
