from ..service import Feature
from .routes import routes
from .store import EXPORT_RULE

feature = Feature(parts=[routes], exports=[EXPORT_RULE])
