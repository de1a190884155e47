"""What a balancer and a monitor are told."""

import pytest

from tests.support.api import problem
from tests.support.processes import free_port, wait_for


@pytest.fixture
def redis(start_redis):
    return start_redis()


def why_not_ready(api):
    response = api.send("GET", "/readyz")
    assert problem(response) == (503, "unavailable")
    return response.json()["detail"]


def test_it_is_not_ready_while_writes_are_refused_and_says_why(redis, start_server):
    api = start_server(redis_url=redis.url).api
    for refuse, allow, why in (
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "it is full"),
        ("CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0", "too few"),
        (f"REPLICAOF 127.0.0.1 {free_port()}", "REPLICAOF NO ONE", "it is a replica"),
        ("ACL SETUSER default -hset", "ACL SETUSER default +hset", "lacks a right"),
    ):
        redis.client.execute_command(*refuse.split())
        assert why in why_not_ready(api)
        assert api.get("/healthz") == {"status": "ok"}
        redis.client.execute_command(*allow.split())
        assert api.get("/readyz") == {"status": "ok"}

    (redis.folder / "dump.rdb").mkdir()
    redis.client.config_set("save", "3600 1")
    redis.client.bgsave()
    wait_for(lambda: redis.client.info("persistence")["rdb_last_bgsave_status"] == "err")
    assert "can't write to its disk" in why_not_ready(api)


def test_it_is_not_ready_without_the_replicas_that_it_must_wait_for(
    redis, start_redis, start_server
):
    api = start_server(redis_url=redis.url, wait_for_replicas=1).api
    assert "too few replicas" in why_not_ready(api)
    redis.client.config_set("repl-diskless-sync-delay", 0)
    start_redis("--replicaof", "127.0.0.1", str(redis.port))
    wait_for(lambda: api.send("GET", "/readyz").is_success)


def test_metrics_are_limited_but_outlast_redis(redis, start_server):
    api = start_server(redis_url=redis.url, rate_limits="on").api
    assert api.send("GET", "/metrics").is_success
    (counter,) = redis.client.keys("muggins:rate:*")
    # Without its expiry, so that the window can't end on a slow machine.
    redis.client.set(counter, 119)
    assert api.send("GET", "/metrics").is_success
    assert problem(api.send("GET", "/metrics")) == (429, "rate_limited")
    redis.kill()
    assert "muggins_requests_total" in api.send("GET", "/metrics").text
