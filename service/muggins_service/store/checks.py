"""What an operator should know about a Redis before trusting it with games."""

from urllib.parse import urlsplit

from redis.exceptions import RedisError

from ..settings import StartupError
from .connection import Connection, StoreUnavailable

OLDEST_VERSION = (7, 0)


def check_redis(url: str) -> list[str]:
    """Warnings about the server at `url`. Raises StartupError if it can't be used at all."""
    try:
        connection = Connection(url)
        info = connection.call("INFO")
    except (ValueError, TypeError):
        raise StartupError(
            "the Redis URL can't be read; it should look like redis://:password@host:6379/0"
        ) from None
    except (StoreUnavailable, RedisError) as error:
        cause = error.cause if isinstance(error, StoreUnavailable) else error
        raise StartupError(f"can't use Redis at {_without_secrets(url)}: {cause}") from None

    version = str(info["redis_version"])
    if tuple(map(int, version.split(".")[:2])) < OLDEST_VERSION:
        raise StartupError(f"Redis at {_without_secrets(url)} is {version}; 7.0 is the oldest")
    warnings = []
    if info.get("maxmemory") and info.get("maxmemory_policy") != "noeviction":
        warnings.append("Redis may evict games when it is full; set maxmemory-policy noeviction")
    if not info.get("aof_enabled"):
        warnings.append(
            "Redis keeps no append-only file, so its restart loses moves; set appendonly yes"
        )
    return warnings


def _without_secrets(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
