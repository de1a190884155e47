"""The house bots, advice, and games between bots, all with no service. See docs/library.md."""

from ._advice import advise_discard, advise_play, hint
from ._games import PlayedGame, play_game
from ._house import club, expert, novice, random
from ._views import engine_view, player_view

__all__ = [
    "PlayedGame",
    "advise_discard",
    "advise_play",
    "club",
    "engine_view",
    "expert",
    "hint",
    "novice",
    "play_game",
    "player_view",
    "random",
]
