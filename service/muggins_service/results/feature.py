from ..jobs.store import Queue
from ..service import Feature, JobKind
from .expiry import EXPIRE, delete_expired
from .finish import DatabaseArchive
from .ratings import RatingObserver
from .routes import entering, reading
from .skill import RATE_SKILL, store_skill

feature = Feature(
    parts=[reading.routes, entering.routes, DatabaseArchive(), RatingObserver()],
    jobs=[
        JobKind(EXPIRE, delete_expired, is_standing=True),
        JobKind(RATE_SKILL, store_skill, Queue("skill", concurrency=1)),
    ],
)
