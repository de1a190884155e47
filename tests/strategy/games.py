"""Seeded games between the house bots, and positions set up by hand."""

from functools import cache
from typing import NamedTuple

import pytest

from muggins_engine import (
    Action,
    Auto,
    Game,
    Setup,
    StackedDeal,
    View,
    apply,
    new_game,
    preset,
    view,
)
from muggins_strategy.bots import BOTS

# A preset and a number of players for each set of tables.
DEALS = [("standard", 2), ("family", 2), ("standard", 3), ("standard", 4)]


class Turn(NamedTuple):
    game: Game
    seen: View
    action: Action


class Played(NamedTuple):
    game: Game
    turns: list[Turn]
    events: list


@cache
def play(bots, name="standard", seed="test", setup=None, **overrides):
    """A whole game in which nothing is automatic. `bots` is a name for each seat."""
    seats = [BOTS[bot] for bot in bots.split()]
    game, events = new_game(
        preset(name, **overrides),
        seed=seed,
        players=len(seats),
        autos=[Auto()] * len(seats),
        setup=setup,
    )
    turns, log = [], list(events)
    while game.result is None:
        seat = game.waiting_on[0]
        seen = view(game, seat)
        turns.append(Turn(game, seen, seats[seat].choose(seen, seed)))
        game, events = apply(game, seat, turns[-1].action)
        log += events
    return Played(game, turns, log)


def turns_to(action, name="standard", players=2, games=3, bot="random"):
    """Every turn of some games at which a seat is offered this action."""
    return [
        turn
        for number in range(games)
        for turn in play(" ".join([bot] * players), name, f"game {number}").turns
        if action in turn.seen.you.actions
    ]


def dealt(*hands, starter="7D", crib="", scores=None):
    """A setup for one deal, in which the last seat deals."""
    deal = StackedDeal(tuple(cards(hand) for hand in hands), starter, cards(crib))
    return Setup(len(hands) - 1, scores, (deal,))


def cards(text):
    return tuple(text.split())


every_deal = pytest.mark.parametrize(("name", "players"), DEALS)
