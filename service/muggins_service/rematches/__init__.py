"""Playing again with the same seats."""

from ..service import Feature, JobKind
from .rematch import FINISH, finish_rematch
from .routes import routes

feature = Feature(routes=[routes], jobs=[JobKind(FINISH, finish_rematch)])
