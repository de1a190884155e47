"""Each person's finished games, a row for each, kept for longer than the games are."""

from ..service import Feature
from .routes import routes
from .writing import HistoryObserver, erase_history

feature = Feature(routes=[routes], observers=[HistoryObserver()], erase=erase_history)
