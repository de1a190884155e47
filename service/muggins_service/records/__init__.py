"""Each person's wins and losses, for all time."""

from ..service import Feature
from .counting import RecordObserver
from .erasing import erase_records
from .routes import routes

feature = Feature(routes=[routes], observers=[RecordObserver()], erase=erase_records)
