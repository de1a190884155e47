"""The engine alone, through its public functions."""

import random
import time
from collections.abc import AsyncIterator

from muggins_engine import Discard, Play, apply, new_game, preset, view

from .figures import Figure

_GAMES, _WARM_UP_GAMES = 2000, 500


def play_at_random(seed: int) -> int:
    """A standard game to 121, each move chosen from the seat's view. Gives the number of moves."""
    chance, moves = random.Random(seed), 0
    game, _ = new_game(preset("standard"), seed=str(seed))
    while waiting := game.waiting_on:
        you = view(game, waiting[0]).you
        assert you is not None
        if you.playable:
            game, _ = apply(game, you.seat, Play(chance.choice(you.playable)))
        else:
            game, _ = apply(game, you.seat, Discard(tuple(chance.sample(you.hand, 2))))
        moves += 1
    return moves


def seconds_a_move(games: int) -> tuple[float, int]:
    """The CPU of a move, and the number that were made."""
    for seed in range(-_WARM_UP_GAMES, 0):
        play_at_random(seed)
    started = time.process_time()
    moves = sum(map(play_at_random, range(games)))
    return (time.process_time() - started) / moves, moves


async def engine() -> AsyncIterator[Figure]:
    each, moves = seconds_a_move(_GAMES)
    note = f"{moves / _GAMES:.0f} moves a game, {each * 1e6:.1f} µs each"
    yield Figure("The engine alone, random play", _GAMES / (each * moves), "games/s", note=note)


if __name__ == "__main__":
    print(seconds_a_move(_WARM_UP_GAMES)[0])  # For compare.py.
