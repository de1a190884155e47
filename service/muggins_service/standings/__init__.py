"""League tables for clubs, apps and registered players, and other guests' own lines."""

from ..service import Feature
from .counting import StandingsObserver, erase_standings
from .routes import routes

feature = Feature(routes=[routes], observers=[StandingsObserver()], erase=erase_standings)
