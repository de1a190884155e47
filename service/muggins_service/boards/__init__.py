"""A picture of a game's board."""

from ..service import Feature
from .routes import routes

feature = Feature(routes=[routes])
