"""League tables: for a club, for an app, and for registered players."""

from ..service import Feature
from .counting import StandingsObserver, erase_standings
from .routes import routes

feature = Feature(routes=[routes], observers=[StandingsObserver()], erase=erase_standings)
