"""What an operator should know about a Redis before trusting it with games."""

from redis.exceptions import RedisError

from ..common.problems import StoreUnavailable
from ..settings import StartupError
from .connection import Connection
from .urls import read_url, without_secrets

OLDEST_VERSION = (7, 0)


def check_redis(url: str, wait_for_replicas: int = 0) -> list[str]:
    """Warnings about the primaries at `url`. Raises StartupError if they can't be used at all."""
    where = without_secrets(url)
    try:
        kind = read_url(url).kind
        primaries = list(map(_fields_of, Connection(url).call_primaries("INFO")))
    except (ValueError, TypeError):
        raise StartupError(
            "the Redis URL can't be read; it should look like redis://:password@host:6379/0, "
            "redis+sentinel://host:26379,host:26379/name or redis+cluster://host:6379,host:6379"
        ) from None
    except (StoreUnavailable, RedisError) as error:
        cause = error.cause if isinstance(error, StoreUnavailable) else error
        raise StartupError(f"can't use Redis at {where}: {cause}") from None

    for info in primaries:
        version = info["redis_version"]
        if tuple(map(int, version.split(".")[:2])) < OLDEST_VERSION:
            raise StartupError(f"Redis at {where} is {version}; 7.0 is the oldest")
        # The second name is Valkey's.
        mode = info.get("redis_mode") or info.get("server_mode")
        if mode in ("cluster", "sentinel") and mode != kind:
            raise StartupError(f"Redis at {where} is in {mode} mode; use a redis+{mode}:// URL")
    warnings = (each for info in primaries for each in _warnings(info, wait_for_replicas))
    return list(dict.fromkeys(warnings))


def _fields_of(info: bytes) -> dict[str, str]:
    return dict(line.split(":", 1) for line in info.decode(errors="replace").split() if ":" in line)


def _warnings(info: dict[str, str], wait_for_replicas: int) -> list[str]:
    warnings = []
    if info.get("maxmemory", "0") != "0" and info.get("maxmemory_policy") != "noeviction":
        warnings.append("Redis may evict games when it is full; set maxmemory-policy noeviction")
    if info.get("aof_enabled") != "1":
        warnings.append(
            "Redis keeps no append-only file, so its restart loses moves; set appendonly yes"
        )
    if int(info.get("connected_slaves", 0)) < wait_for_replicas:
        warnings.append(
            "Redis has fewer replicas than MUGGINS_WAIT_FOR_REPLICAS, so writes will get 503"
        )
    return warnings
