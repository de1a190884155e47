"""Counting what an address or an app does. Each feature declares its own limits."""

import math
import time
from typing import Self

from limits import RateLimitItem, parse
from limits.strategies import FixedWindowRateLimiter

from ..common.problems import Problem
from ..common.times import in_words
from ..service import Service
from .store import RateStore

# A rate, whose it is, and how a refusal names them.
_Bucket = tuple[RateLimitItem, str, str]


class AppClient(str):
    """The address of a request that has an app's key."""

    app_id: str
    # What the operator has multiplied the app's limits by, if anything.
    allowance: int | None

    def __new__(cls, address: str, app_id: str, allowance: int | None) -> Self:
        client = super().__new__(cls, address)
        client.app_id, client.allowance = app_id, allowance
        return client


class Limit:
    """At most `rate`, such as "60 per minute", of `name`. A client of None has no limits.

    An app has `for_apps` times as much. Unless the operator has given it an allowance, it shares
    that with the other apps at its address, so that registering more gains nothing.
    """

    def __init__(
        self, name: str, rate: str, whose: str = "from your address", *, for_apps: int = 1
    ) -> None:
        self.name, self.rate, self._whose, self._for_apps = name, parse(rate), whose, for_apps

    def spend(self, service: Service, client: str | None, cost: int = 1) -> None:
        """Count a use, and refuse it if it is too many."""
        for bucket in self._buckets(client) if cost else ():
            if not _limiter(service).hit(bucket[0], self.name, bucket[1], cost=cost):
                raise self._too_many(service, bucket)

    def check(self, service: Service, client: str | None) -> None:
        """Refuse a client that has used the limit up, without counting this."""
        if used_up := self._used_up(service, client):
            raise self._too_many(service, used_up[0])

    def count(self, service: Service, client: str | None) -> None:
        """Count a use, and refuse nothing."""
        for rate, key, _ in self._buckets(client):
            _limiter(service).hit(rate, self.name, key)

    def is_used_up(self, service: Service, client: str | None) -> bool:
        return bool(self._used_up(service, client))

    def _used_up(self, service: Service, client: str | None) -> list[_Bucket]:
        return [
            x for x in self._buckets(client) if not _limiter(service).test(x[0], self.name, x[1])
        ]

    def _buckets(self, client: str | None) -> list[_Bucket]:
        if not isinstance(client, AppClient):
            return [(self.rate, client, self._whose)] if client else []
        amount = self.rate.amount * self._for_apps * (client.allowance or 1)
        rate = type(self.rate)(amount, self.rate.multiples)
        own = rate, f"app {client.app_id}", "from your app"
        return [own] if client.allowance else [own, (rate, str(client), self._whose)]

    def _too_many(self, service: Service, bucket: _Bucket) -> Problem:
        rate, key, whose = bucket
        reset = _limiter(service).get_window_stats(rate, self.name, key).reset_time
        wait = max(math.ceil(reset - time.time()), 1)
        detail = f"Too many {self.name} {whose}; try again in {in_words(wait)}"
        return Problem("rate_limited", detail, retry_after=wait)


def _limiter(service: Service) -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(service.store(RateStore))
