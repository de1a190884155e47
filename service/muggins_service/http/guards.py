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


def has_api_key(settings: Settings) -> bool:
    """Whether the request has one of the operator's keys."""
    offered = request.environ.get("HTTP_X_API_KEY")
    return offered is not None and any(
        hmac.compare_digest(digest(offered), digest(key)) for key in settings.api_keys
    )


def admit(settings: Settings, *, takes_credential: bool) -> None:
    """A closed service lets in its operator's clients, and the seats and players that they made.

    `takes_credential` is for a route that will go on to check the request's, if it has one.
    """
    if "HTTP_X_API_KEY" in request.environ:
        if not has_api_key(settings):
            raise Problem("unauthorized", f"That {API_KEY_HEADER} is not one of this service's")
    elif settings.require_api_key and not (takes_credential and _shows_credential()):
        raise Problem("unauthorized", f"This service is closed; send its key in {API_KEY_HEADER}")


def _shows_credential() -> bool:
    # A route that takes no ticket goes on to refuse it, as an unknown parameter.
    return "HTTP_AUTHORIZATION" in request.environ or "ticket" in request.args
