"""Where a webhook may point."""

from urllib.parse import urlsplit

from ..common.problems import Problem
from ..settings import Settings

_DEFAULT_PORTS = {"http": 80, "https": 443}


def check_host(settings: Settings, url: str, field: str) -> None:
    hosts = settings.webhook_hosts
    if not is_allowed(url, hosts):
        fault = "this host is not allowed" if hosts else "webhooks are off on this service"
        raise Problem.invalid(
            (field, f"{fault}; its operator lists hosts in MUGGINS_WEBHOOK_HOSTS")
        )


def address_of(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or _DEFAULT_PORTS[parts.scheme]


def is_allowed(url: str, hosts: tuple[str, ...]) -> bool:
    """A listed host allows any of its ports, unless it is listed with one."""
    host, port = address_of(url)
    written = f"[{host}]" if ":" in host else host
    return written in hosts or f"{written}:{port}" in hosts
