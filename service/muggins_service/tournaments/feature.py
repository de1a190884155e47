from ..jobs.store import Queue
from ..service import Feature, JobKind
from .dealing import DEAL, run_deal
from .entering import open_with_code
from .routes import entries, results, tournaments
from .starting import UPKEEP
from .upkeep import run_upkeep

feature = Feature(
    parts=[tournaments.routes, entries.routes, results.routes, tournaments.club_routes],
    jobs=[
        JobKind(DEAL, run_deal, Queue("tournaments", concurrency=8)),
        JobKind(UPKEEP, run_upkeep, is_standing=True),
    ],
    open_with_code=open_with_code,
)
