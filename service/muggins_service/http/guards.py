"""Who is calling, as far as limits and a closed service care."""

import hmac
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from wsgiref.types import WSGIEnvironment

from flask import request

from ..common.ids import digest
from ..common.problems import Problem
from ..settings import Network, Settings

API_KEY_HEADER = "X-Api-Key"


def client_address(environ: WSGIEnvironment, settings: Settings) -> str:
    forwarded = environ.get("HTTP_X_FORWARDED_FOR", "") if settings.trusted_proxies else ""
    peer = environ.get("REMOTE_ADDR") or "0.0.0.0"
    return _client_behind(peer, forwarded[-200:], settings.trusted_proxies)


@lru_cache(maxsize=4096)
def _client_behind(peer: str, forwarded: str, proxies: tuple[Network, ...]) -> str:
    """Each trusted proxy vouches for the address before its own. Anyone could write the rest."""
    address, hops = _parse(peer), forwarded.split(",")
    with suppress(ValueError):
        while hops and any(address in network for network in proxies):
            address = _parse(hops.pop())
    # One IPv6 customer has a whole /64.
    return str(IPv6Network((address, 64), strict=False) if address.version == 6 else address)


def _parse(text: str) -> IPv4Address | IPv6Address:
    text = text.strip()
    # Some proxies add the port: 192.0.2.1:443, [2001:db8::1]:443.
    if text.startswith("[") or text.count(":") == 1:
        text = text.partition("]")[0][1:] if text.startswith("[") else text.partition(":")[0]
    address = ip_address(text.partition("%")[0])
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def limited_client(environ: WSGIEnvironment, settings: Settings) -> str | None:
    """The address that the request's limits count against, or None if it has no limits."""
    is_limited = settings.rate_limits and not is_api_key(environ.get("HTTP_X_API_KEY"), settings)
    return client_address(environ, settings) if is_limited else None


def limited_peer(address: str, settings: Settings) -> str | None:
    """The same for a connection. A trusted proxy's connections are not its own."""
    is_proxy = any(_parse(address) in network for network in settings.trusted_proxies)
    return _client_behind(address, "", ()) if settings.rate_limits and not is_proxy else None


def is_api_key(offered: str | None, settings: Settings) -> bool:
    return offered is not None and any(
        hmac.compare_digest(digest(offered), digest(key)) for key in settings.api_keys
    )


def needs_credential(settings: Settings) -> bool:
    """Whether the service is closed to this request unless it has a token or a player's key."""
    offered = request.environ.get("HTTP_X_API_KEY")
    if offered is not None and not is_api_key(offered, settings):
        raise Problem("unauthorized", f"That {API_KEY_HEADER} is not one of this service's")
    return offered is None and settings.require_api_key


def shows_credential(takes_ticket: bool) -> bool:
    return "HTTP_AUTHORIZATION" in request.environ or (takes_ticket and "ticket" in request.args)


def closed() -> Problem:
    return Problem("unauthorized", f"This service is closed; send its key in {API_KEY_HEADER}")
