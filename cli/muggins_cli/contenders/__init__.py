"""Users' bots, each in a process of its own, so that no two share a module or any state."""

from .bots import LocalBot, start_bot
from .process import BadBot

__all__ = ["BadBot", "LocalBot", "start_bot"]
