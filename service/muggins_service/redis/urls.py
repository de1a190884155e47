"""Reading a Redis URL, which says what kind of store there is and how to be let in."""

from typing import Any, Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from redis.connection import parse_url

_REDIS_PORT, _SENTINEL_PORT = 6379, 26379


class Address(NamedTuple):
    host: str
    port: int


class Location(NamedTuple):
    kind: Literal["single", "sentinel", "cluster"]
    # What redis-py needs to connect. Only a single server's has an address in it.
    options: dict[str, Any]
    # The sentinels, or some nodes of the cluster.
    seeds: tuple[Address, ...] = ()
    primary_name: str = ""
    sentinel_options: dict[str, Any] | None = None


def read_url(url: str) -> Location:
    """Raises ValueError if it makes no sense."""
    scheme, _, rest = url.partition("://")
    transport, _, kind = scheme.lower().partition("+")
    if not kind:
        return Location("single", parse_url(url))
    if transport not in ("redis", "rediss") or kind not in ("sentinel", "cluster"):
        raise ValueError("unknown scheme")

    # Split by hand, since urlsplit refuses a list of IPv6 addresses.
    rest, _, query = rest.partition("?")
    authority, _, path = rest.partition("/")
    login, at, hosts = authority.rpartition("@")
    options = parse_url(f"{transport}://{login}{at}?{query}")
    if kind == "cluster":
        if path not in ("", "0") or options.get("db"):
            raise ValueError("a cluster has only database 0")
        return Location("cluster", options, _addresses(hosts, _REDIS_PORT))

    name, _, database = path.partition("/")
    if not name:
        raise ValueError("no name for the primary")
    sentinel_login = {
        field: options.pop(f"sentinel_{field}", None) for field in ("username", "password")
    }
    return Location(
        "sentinel",
        options | ({"db": int(database)} if database else {}),
        _addresses(hosts, _SENTINEL_PORT),
        unquote(name),
        options | sentinel_login | {"db": 0},
    )


def without_secrets(url: str) -> str:
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.partition('?')[0].rpartition('@')[2]}"


def _addresses(hosts: str, default_port: int) -> tuple[Address, ...]:
    addresses = []
    for each in hosts.split(","):
        parts = urlsplit(f"//{each}")
        if not parts.hostname:
            raise ValueError("a host is missing")
        addresses.append(Address(parts.hostname, parts.port or default_port))
    return tuple(addresses)
