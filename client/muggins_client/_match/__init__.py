"""The match runner. `muggins match` is its public face, and imports only the names below.

It takes over SIGALRM, `sys.path` and the seed of `random`, so it is not for a library's callers.
"""

from .contenders import BadBot, Contender, local_contender
from .games import Outcome, Terms
from .runner import BotFailure, play_match
from .summary import Summary

__all__ = [
    "BadBot",
    "BotFailure",
    "Contender",
    "Outcome",
    "Summary",
    "Terms",
    "local_contender",
    "play_match",
]
