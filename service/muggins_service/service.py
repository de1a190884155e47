"""What a feature is, and the running service that all features are handed."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from .common import Json
from .common.problems import NoDatabase
from .database.connection import Database
from .jobs.store import Job, JobStore, Queue
from .redis.connection import Connection, Store
from .redis.together import pooled
from .settings import Settings

T = TypeVar("T")
S = TypeVar("S", bound=Store)


class JobKind(NamedTuple):
    # Stored with each job, so it can never change.
    name: str
    # Says when the job is next due, or None when it is done. It must be safe to repeat.
    run: Callable[["Service", Job], int | None]
    queue: Queue = Queue("upkeep")
    # Whether there is always one such job, which workers add to a Redis that may lack it.
    is_standing: bool = False


class ExportRule(NamedTuple):
    """For Redis keys that need more than to be copied one by one, as all others are."""

    # A regular expression for the whole key.
    pattern: str
    # What each is counted as in the report, such as "player".
    noun: str = ""
    skipped: bool = False
    # Keys that differ from it only in their last word, and must be read at its `revision`.
    siblings: tuple[str, ...] = ()


class Feature(NamedTuple):
    """All that a folder adds to the service. Its `feature.py` has one, called `feature`."""

    # Objects that the service finds by their class: blueprints, observers of games, an archive.
    parts: Sequence[object] = ()
    jobs: Sequence[JobKind] = ()
    exports: Sequence[ExportRule] = ()
    # What to show of something other than a game, if the join code leads to it.
    open_with_code: Callable[["Service", str], Json | None] | None = None
    # Called when the worker is told to stop.
    on_stop: Callable[["Service"], None] | None = None


class Service:
    def __init__(
        self, settings: Settings, features: Sequence[Feature], *, in_threads: bool = True
    ) -> None:
        assert settings.redis_url is not None
        self.settings, self.features = settings, features
        self._parts: dict[object, list[Any]] = {}
        url = settings.database_url
        self._database = Database(url, in_threads=in_threads) if url else None
        self.has_database = self._database is not None
        self._kinds = {kind.name: kind for each in features for kind in each.jobs}
        self._redis = Connection(settings.redis_url, settings.wait_for_replicas)
        self._stores: dict[type[Store], Any] = {}
        self.jobs = JobStore(
            self._redis,
            {name: kind.queue for name, kind in self._kinds.items()},
            [name for name, kind in self._kinds.items() if kind.is_standing and self.has_database],
        )
        self.together, self.pooled = self._redis.together, pooled
        self.takes_escorts = not self._redis.is_cluster

    @property
    def database(self) -> Database:
        if self._database is None:
            raise NoDatabase
        return self._database

    def parts(self, kind: type[T]) -> list[T]:
        """Those of every feature that are of this class."""
        if kind not in self._parts:
            every = (part for feature in self.features for part in feature.parts)
            self._parts[kind] = [part for part in every if isinstance(part, kind)]
        return self._parts[kind]

    def store(self, kind: type[S]) -> S:
        """The worker's one store of this class. There is no other way to Redis."""
        found: S = self._stores.get(kind) or self._stores.setdefault(kind, kind(self._redis))
        return found

    def run_job(self, job: Job) -> None:
        due = self._kinds[job.kind].run(self, job)
        if due is None:
            self.jobs.drop(job)
        else:
            self.jobs.postpone(job, due)

    def stop(self) -> None:
        for feature in self.features:
            if feature.on_stop:
                feature.on_stop(self)
