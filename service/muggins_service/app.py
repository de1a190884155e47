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
    "phrases",
    "lobby",
    "seeks",
    "seats",
    "clocks",
    "live",
    "batch",
    "players",
    "webhooks",
    "tournaments",
    "my_games",
    "results",
    "erasure",
    # Its observer waits for the database, so it comes after those that games need.
    "clubs",
    "advice",
    "reference",
    "health",
    "upgrade",
)

FEATURES: list[Feature] = [import_module(f".{x}.feature", __package__).feature for x in _FOLDERS]


def create_service(settings: Settings, *, in_threads: bool = True) -> Service:
    """A command serves no requests, so it runs its transactions without threads or time limits."""
    return Service(settings, FEATURES, in_threads=in_threads)
