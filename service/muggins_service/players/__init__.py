"""Registering a name, replacing its key, and listing its games."""

from ..accounts.store import EXPORT_RULE
from ..service import Feature
from .my_games import ListObserver, OrderObserver
from .routes import routes

feature = Feature(
    routes=[routes], observers=[ListObserver(), OrderObserver()], exports=[EXPORT_RULE]
)
