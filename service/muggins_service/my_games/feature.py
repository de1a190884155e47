from ..people.accounts import RENAME
from ..service import Feature, JobKind
from .indexing import PLACE_MOVED, PlaceObserver, place_moved
from .renaming import follow_rename
from .routes import routes

feature = Feature(
    parts=[routes, PlaceObserver()],
    jobs=[
        JobKind(RENAME, follow_rename),
        JobKind(PLACE_MOVED, lambda service, job: place_moved(service, job.subject)),
    ],
)
