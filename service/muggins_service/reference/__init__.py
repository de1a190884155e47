"""Scoring, and the lists of rules and bots. None of it needs a game."""

from ..service import Feature
from .routes import routes

feature = Feature(routes=[routes])
