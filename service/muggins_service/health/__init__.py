"""For load balancers and monitors."""

from ..service import Feature
from .routes import routes

feature = Feature(routes=[routes])
