"""A game's board, as a picture or as text."""

from ..service import Feature
from .routes import routes

feature = Feature(routes=[routes])
