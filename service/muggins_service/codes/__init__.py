"""Seeing whose game a code is, before joining it."""

from ..service import Feature
from .routes import routes

feature = Feature(routes=[routes])
