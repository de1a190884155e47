"""Following a game as it happens, by long poll or stream."""

from ..listening.store import Subscriptions
from ..service import Feature
from .routes import routes

feature = Feature(routes=[routes], on_stop=lambda service: service.store(Subscriptions).close())
