from ..service import Feature
from .routes import routes

feature = Feature(parts=[routes])
