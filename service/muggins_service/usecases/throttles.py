"""Rate limits, counted in Redis so that they hold across workers and instances."""

import math
import time
from typing import NamedTuple

from limits import RateLimitItem, parse
from limits.strategies import FixedWindowRateLimiter

from ..model.problems import Problem
from .service import Service


class Limit(NamedTuple):
    name: str
    rate: RateLimitItem


WRONG_CODES = Limit("wrong codes", parse("20 per 10 minutes"))
WRONG_CREDENTIALS = Limit("wrong credentials", parse("60 per minute"))
NEW_GAMES = Limit("new games", parse("120 per minute"))
NEW_KEYS = Limit("registrations and new keys", parse("30 per hour"))
ADVICE = Limit("hints and pieces of advice", parse("600 per minute"))
ANALYSES = Limit("analyses", parse("60 per minute"))
LISTS = Limit("lists", parse("600 per minute"))
BATCH_ITEMS = Limit("batch items", parse("30000 per minute"))


def spend(service: Service, limit: Limit, client: str | None, cost: int = 1) -> None:
    """Count a use, and refuse it if it is too many. A client of None has no limits."""
    limiter = FixedWindowRateLimiter(service.store.rates)
    if client and cost and not limiter.hit(limit.rate, limit.name, client, cost=cost):
        raise _too_many(limiter, limit, client)


def check(service: Service, limit: Limit, client: str | None) -> None:
    """Refuse a client that has used the limit up, without counting this."""
    limiter = FixedWindowRateLimiter(service.store.rates)
    if client and not limiter.test(limit.rate, limit.name, client):
        raise _too_many(limiter, limit, client)


def _too_many(limiter: FixedWindowRateLimiter, limit: Limit, client: str) -> Problem:
    reset = limiter.get_window_stats(limit.rate, limit.name, client).reset_time
    wait = max(math.ceil(reset - time.time()), 1)
    detail = f"Too many {limit.name} from your address; try again in {wait} seconds"
    return Problem("rate_limited", detail, retry_after=wait)
