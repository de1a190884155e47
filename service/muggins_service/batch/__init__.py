"""Many moves in one request. Each takes the path of a single one, and fails on its own."""

from ..service import Feature
from .routes import routes

feature = Feature(routes=[routes])
