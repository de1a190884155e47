"""A finished game with all its cards, step by step."""

from ..service import Feature
from .routes import routes

feature = Feature(routes=[routes])
