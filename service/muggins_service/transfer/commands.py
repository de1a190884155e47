"""`muggins export` and `muggins import`: open the store that `serve` would, and move its data."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from redis.exceptions import ResponseError

from ..app import FEATURES
from ..common.problems import StoreUnavailable
from ..ratelimits.store import EXPORT_RULE as COUNTERS
from ..redis.checks import check_redis
from ..redis.connection import Connection
from ..server.builtin_redis import BuiltinRedis, has_store
from ..settings import Settings
from .archive import Archive, TransferError, write_archive
from .store import Report, check_idle, fill_store, read_store

_RULES = [COUNTERS, *(rule for feature in FEATURES for rule in feature.exports)]


def export_to(path: Path, settings: Settings, *, overwrite: bool) -> Report:
    """Raises TransferError or StartupError, and then leaves `path` as it was."""
    report = Report(_RULES)
    try:
        if path.exists() and not path.is_file():
            raise TransferError(f"{path} is not a plain file; name the file to write")
        if path.exists() and not overwrite:
            raise TransferError(f"{path} exists; choose another name, or replace it with --force")
        if not settings.redis_url and not has_store(settings.data_dir):
            raise TransferError(
                f"there is no store in {settings.data_dir}; name one with --data-dir or --redis-url"
            )
        with _idle_store(settings, "export") as redis:
            write_archive(path.resolve(), read_store(redis, report))
    except OSError as error:
        raise TransferError(f"can't write {path}: {error.strerror}") from None
    return report


def import_from(path: Path, settings: Settings) -> Report:
    """Raises TransferError or StartupError. The whole file is checked before a store is opened."""
    try:
        with path.open("rb") as file:
            if not file.seekable():
                raise TransferError(f"{path} is read twice, so it can't be a pipe; save it first")
            archive = Archive(file)
            with _idle_store(settings, "import") as redis:
                fill_store(redis, archive.parts(), report := Report(_RULES))
                return report
    except OSError as error:
        raise TransferError(f"can't read {path}: {error.strerror}") from None


@contextmanager
def _idle_store(settings: Settings, work: str) -> Iterator[Connection]:
    try:
        with ExitStack() as stack:
            if settings.redis_url:
                check_redis(settings.redis_url)
                redis = Connection(settings.redis_url)
                check_idle(redis)
            else:
                # The folder's lock keeps any service out.
                builtin = BuiltinRedis(settings.data_dir)
                stack.callback(builtin.stop)
                redis = Connection(builtin.url)
            yield redis
    except StoreUnavailable as error:
        raise TransferError(f"the {work} broke off and must be run again: {error.cause}") from None
    except ResponseError as error:
        raise TransferError(f"the {work} broke off, since Redis refused a value: {error}") from None
