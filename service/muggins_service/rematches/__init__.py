"""Playing again with the same seats."""

from ..service import Feature, JobKind
from .rematch import ANNOUNCE, announce_if_started
from .routes import routes

feature = Feature(routes=[routes], jobs=[JobKind(ANNOUNCE, announce_if_started)])
