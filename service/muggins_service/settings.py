"""Every setting of the service. Each is read from MUGGINS_ and its name in capitals."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path

Network = IPv4Network | IPv6Network

HOUR_SECONDS = 3600
DAY_SECONDS = 24 * HOUR_SECONDS


class StartupError(Exception):
    """The service can't start. The message is one line, for the operator."""


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ValueError(f"must be a whole number from {least} to {most}, not {text!r}")
        return int(text)

    return parse


def _list(text: str) -> tuple[str, ...]:
    return tuple(text.lower().replace(",", " ").split())


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.removesuffix("/") for origin in _list(text))
    for origin in origins:
        if origin != "*" and ("://" not in origin or origin.count("/") != 2):
            raise ValueError(f"must list origins such as https://example.com, not {origin!r}")
    return origins


def _hosts(text: str) -> tuple[str, ...]:
    for host in _list(text):
        if not re.fullmatch(r"([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d+)?", host):
            raise ValueError(f"must list hosts such as example.com or bot:8080, not {host!r}")
    return _list(text)


def _networks(text: str) -> tuple[Network, ...]:
    try:
        return tuple(ip_network(each, strict=False) for each in _list(text))
    except ValueError:
        raise ValueError(
            f"must list addresses or networks such as 10.0.0.0/8, not {text!r}"
        ) from None


def _api_keys(text: str) -> tuple[str, ...]:
    keys = tuple(text.replace(",", " ").split())
    if not all(len(key) >= 20 and key.isascii() for key in keys):
        raise ValueError(
            "must list keys of 20 or more ASCII characters, as from: openssl rand -hex 16"
        )
    return keys


def _on_or_off(text: str) -> bool:
    if text.lower() not in ("on", "off"):
        raise ValueError(f"must be on or off, not {text!r}")
    return text.lower() == "on"


def _folder(text: str) -> Path:
    return Path(text).expanduser().absolute()


def _read_by(parse: Callable[[str], object], **options: Any) -> Any:
    return field(metadata={"parse": parse}, **options)


_seconds = _whole_number(1, 3650 * DAY_SECONDS)


@dataclass(frozen=True)
class Settings:
    host: str = _read_by(str, default="127.0.0.1")
    port: int = _read_by(_whole_number(0, 65535), default=8000)
    workers: int = _read_by(_whole_number(1, 256), default=min(os.cpu_count() or 1, 4))
    redis_url: str | None = _read_by(str, default=None, repr=False)
    data_dir: Path = _read_by(_folder, default_factory=lambda: user_data_path("muggins"))
    wait_for_replicas: int = _read_by(_whole_number(0, 9), default=0)
    access_log: bool = _read_by(_on_or_off, default=True)
    cors_origins: tuple[str, ...] = _read_by(_origins, default=("*",))
    rate_limits: bool = _read_by(_on_or_off, default=True)
    trusted_proxies: tuple[Network, ...] = _read_by(_networks, default=())
    api_keys: tuple[str, ...] = _read_by(_api_keys, default=(), repr=False)
    require_api_key: bool = _read_by(_on_or_off, default=False)
    webhook_hosts: tuple[str, ...] = _read_by(_hosts, default=())
    max_listeners: int = _read_by(_whole_number(1, 1_000_000), default=10_000)
    heartbeat_seconds: int = _read_by(_whole_number(1, 300), default=15)
    rematch_wait_seconds: int = _read_by(_seconds, default=600)
    keep_unfilled_seconds: int = _read_by(_seconds, default=DAY_SECONDS)
    keep_idle_seconds: int = _read_by(_seconds, default=30 * DAY_SECONDS)
    keep_finished_seconds: int = _read_by(_seconds, default=30 * DAY_SECONDS)
    keep_unrecorded_seconds: int = _read_by(_seconds, default=HOUR_SECONDS)
    keep_history_seconds: int = _read_by(_seconds, default=730 * DAY_SECONDS)

    @classmethod
    def read(cls, environment: Mapping[str, str], flags: Mapping[str, str | None]) -> Self:
        """A flag beats its variable; an empty variable counts as unset."""
        values = {}
        for setting in fields(cls):
            source, text = f"--{setting.name.replace('_', '-')}", flags.get(setting.name)
            if text is None:
                source = f"MUGGINS_{setting.name.upper()}"
                text = environment.get(source, "").strip() or None
                # Kubernetes sets this in every pod, for a Service that is called muggins.
                if source == "MUGGINS_PORT" and text and text.startswith("tcp://"):
                    text = None
            if text is not None:
                try:
                    values[setting.name] = setting.metadata["parse"](text)
                except ValueError as error:
                    raise StartupError(f"{source} {error}") from None
        settings = cls(**values)
        if settings.require_api_key and not settings.api_keys:
            raise StartupError("MUGGINS_REQUIRE_API_KEY is on, but MUGGINS_API_KEYS lists no key")
        return settings
