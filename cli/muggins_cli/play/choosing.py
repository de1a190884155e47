"""Choosing a game from a numbered list."""

from collections.abc import Callable, Sequence

from muggins_client import Game, View

from ..terminal import Terminal
from .keyboard import QUIT, Keyboard
from .screen import Screen


def choose(
    games: Sequence[Game], describe: Callable[[View], str], terminal: Terminal
) -> Game | None:
    numbered = {str(number): game for number, game in enumerate(games, 1)}
    for number, game in numbered.items():
        terminal.paragraph(describe(game.view), f"{number:>3}  ")
    keyboard = Keyboard(terminal)
    while (answer := keyboard.ask("Which game? [Enter for none]")) and answer.lower() not in QUIT:
        if chosen := numbered.get(answer.rstrip(".")):
            return chosen
        Screen(terminal, 0).refuse(f"Type a number from 1 to {len(games)}")
    return None
