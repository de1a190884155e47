"""Each account's games: as lists to read, and as a stream."""

from ..service import Feature
from .indexing import ForgetObserver, PlaceObserver, erase_from_games
from .routes import routes

feature = Feature(
    routes=[routes], observers=[ForgetObserver(), PlaceObserver()], erase=erase_from_games
)
