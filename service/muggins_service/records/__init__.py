"""Each person's wins and losses, for all time."""

from ..service import Feature
from .counting import RecordObserver
from .routes import routes

feature = Feature(routes=[routes], observers=[RecordObserver()])
