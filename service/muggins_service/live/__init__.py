"""Following a game as it happens, by long poll or stream."""

from ..service import Feature
from .routes import routes
from .store import Subscriptions

feature = Feature(routes=[routes], on_stop=lambda service: service.store(Subscriptions).close())
