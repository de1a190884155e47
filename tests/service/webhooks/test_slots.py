"""How a worker's deliveries are shared, with every one that is let through left hanging."""

from contextlib import ExitStack

import pytest

from muggins_service.webhooks.slots import Slots


@pytest.fixture
def slots():
    return Slots()


@pytest.fixture
def hang(slots):
    """How many of the deliveries are let through."""
    with ExitStack() as stack:
        yield lambda urls: sum(stack.enter_context(slots.take(url)) for url in urls)


def test_one_url_and_one_host_get_only_their_share(hang):
    assert hang(["http://a/hook"] * 100) == 16
    assert hang([f"http://a:{port}/" for port in (81, 82, 83, 84, 85)] * 100) == 64 - 16
    assert hang(["http://b/hook"] * 100) == 16


def test_a_new_url_is_heard_though_others_on_its_host_hang(hang):
    # As many as one address can create in two minutes.
    assert hang([f"http://a/hang?{number}" for number in range(240)] * 3) == 240
    assert hang(["http://a/healthy"] * 2) == 1


def test_urls_that_are_known_to_hang_cannot_take_the_slots_that_are_kept(slots, hang):
    urls = [f"http://host-{number % 50}/{number}" for number in range(1000)]
    for url in urls:
        slots.note(url, timed_out=True)
    assert hang(urls) == 200
    assert hang(["http://host-1/healthy"]) == 1
    slots.note(urls[-1], timed_out=False)
    assert hang(urls[-2:]) == 1


def test_slots_come_back(slots, hang):
    for _ in range(100):
        with slots.take("http://a/hook") as is_let_through:
            assert is_let_through
    assert hang(["http://a/hook"] * 100) == 16
