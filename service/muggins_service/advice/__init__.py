"""What the expert would do, and how a finished game was played."""

from ..service import Feature
from .routes import routes

feature = Feature(routes=[routes])
