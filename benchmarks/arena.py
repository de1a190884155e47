"""Bots against each other on the engine alone, with every seed played from every seat."""

import importlib.util
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, TypeVar

from muggins_engine import Card, Event, Game, Rules, Setup, View, apply, new_game, view
from muggins_strategy.bots import BOT_AUTO, BOTS, Bot

from . import yardstick
from .handicaps import HANDICAPPED

T = TypeVar("T")
_STRATEGY = "strategy/muggins_strategy/__init__.py"


@cache
def contender(name: str) -> Bot:
    """A house bot, a handicapped expert, `yardstick`, or a path.

    A folder is another checkout, whose expert plays. A Python file is a bot for two players, with
    the same two functions as the yardstick.
    """
    if bot := BOTS.get(name) or HANDICAPPED.get(name):
        return bot
    if Path(name, _STRATEGY).is_file():
        package = _load(Path(name, _STRATEGY))
        expert: Bot = importlib.import_module(f"{package.__name__}.bots").BOTS["expert"]
        return expert
    module = yardstick if name == "yardstick" else _load(Path(name))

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


def _load(path: Path) -> Any:
    name = f"contender_{len(sys.modules)}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None or not path.is_file():
        raise SystemExit(f"{path} is not a house bot, a checkout of Muggins or a Python file")
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def play_game(
    rules: Rules, bots: Sequence[Bot], seed: str, scores: tuple[int, ...] | None = None
) -> tuple[Game, list[Event]]:
    """Seat 0 deals first, so one seed gives a seat the same cards whoever sits in it."""
    players = len(bots)
    game, events = new_game(
        rules, seed=seed, players=players, autos=[BOT_AUTO] * players, setup=Setup(0, scores)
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


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(int(os.environ.get("JOBS", 0)) or None)


def on_every_core(work: Callable[[str], T], prefix: str, seeds: int) -> list[T]:
    return list(_pool().map(work, (f"{prefix}-{number}" for number in range(seeds)), chunksize=25))


def mean_and_margin(samples: Iterable[float]) -> tuple[float, float]:
    """The mean, and half the width of its 95% interval."""
    values = list(samples)
    return fmean(values), 1.96 * stdev(values) / len(values) ** 0.5
