"""The list of features. Each is a folder, and the spec shows their routes in this order."""

from importlib import import_module

from .service import Feature, Service
from .settings import Settings

_FOLDERS = (
    "games",
    "tags",
    "codes",
    "boards",
    "replays",
    "rematches",
    "lobby",
    "seats",
    "clocks",
    "live",
    "batch",
    "players",
    "webhooks",
    # Before those below: an erasure resigns a person's games, which adds to their results.
    "tournaments",
    "my_games",
    # Before history, whose rows have what a game did to the ratings.
    "ratings",
    "records",
    "history",
    "standings",
    "erasure",
    "advice",
    "reference",
    "health",
)

FEATURES: list[Feature] = [import_module(f".{name}", __package__).feature for name in _FOLDERS]


def create_service(settings: Settings) -> Service:
    return Service(settings, FEATURES)
