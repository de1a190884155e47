"""The list of public games that have an open seat."""

from ..service import Feature
from .listing import LobbyObserver
from .routes import routes

feature = Feature(routes=[routes], observers=[LobbyObserver()])
