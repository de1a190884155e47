"""Changing what a host keeps with a game: its tag and metadata."""

from ..service import Feature
from .routes import routes

feature = Feature(routes=[routes])
