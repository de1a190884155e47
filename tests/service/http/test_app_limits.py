"""An app's rates go by the app, and more apps gain an address nothing."""

import pytest

from muggins_service.common.problems import Problem
from muggins_service.moderation.accounts import find_account, set_allowance
from muggins_service.ratelimits.limits import AppClient
from muggins_service.ratelimits.quotas import Quota
from muggins_service.results.routes import reading
from tests.support.hosting import account
from tests.support.local import Local

USUAL = 4


@pytest.fixture
def local(start_redis, monkeypatch):
    assert reading.LISTS.rate.amount * reading.LISTS._for_apps >= 200 * 3 * 2
    monkeypatch.setattr(reading.LISTS, "rate", type(reading.LISTS.rate)(USUAL, 60))
    return Local(start_redis(), monkeypatch, rate_limits=True, unlisted_proxies=1)


def answered(local, key, address=1):
    """How many lists it reads before it is refused."""
    api = local.api.with_headers({"X-Forwarded-For": f"203.0.113.{address}"})
    count = 0
    while (answer := api.send("GET", "/v1/standings", token=key)).status_code == 200:
        count += 1
    assert answer.status_code == 429
    return count


def test_an_app_has_more_wherever_it_calls_from_and_shares_it_with_its_address(local):
    first, second, third = (account(local.api, "App", "app").key for _ in range(3))
    assert [answered(local, first), answered(local, first, 2)] == [5 * USUAL, 0]
    assert [answered(local, second), answered(local, third, 2)] == [0, 5 * USUAL]
    assert answered(local, account(local.api, "Ann").key) == USUAL


def test_the_operator_raises_one_apps(local):
    usual, raised = (account(local.api, "App", "app") for _ in range(2))
    set_allowance(local.service, find_account(local.service, raised.name), 2)
    assert [answered(local, each.key) for each in (raised, usual)] == [10 * USUAL, 5 * USUAL]


def test_an_allowance_raises_what_an_app_may_hold_open():
    streams = Quota(2, "too many")
    streams.change("address", 2)
    streams.check(AppClient("address", "raised", 2), 2)
    with pytest.raises(Problem):
        streams.check(AppClient("address", "usual", None))
