"""Requests, and the jobs within one, that reach Redis at the same moment."""

import gc
import weakref
from contextlib import suppress

import gevent
import pytest
from redis.exceptions import RedisError, ResponseError

from muggins_service.common.problems import StoreUnavailable
from muggins_service.redis.connection import Connection
from muggins_service.redis.nodes import Node
from muggins_service.redis.pipelining import SharedPipeline
from muggins_service.redis.together import Runner
from tests.support.processes import wait_for


def outcome(call):
    try:
        return call()
    except (RedisError, StoreUnavailable) as error:
        return type(error)


def test_they_share_one_round_trip_and_each_gets_its_own_reply_or_error(start_redis):
    redis = start_redis()
    connection = Connection(redis.url)
    redis.client.mset({f"key{number}": number for number in range(30)})
    connection.call("GET", "key0")
    commands = [("GET", f"key{number}") for number in range(30)]
    commands[7] = ("LLEN", "key7")
    before = redis.client.info("stats")["total_reads_processed"]

    jobs = [gevent.spawn(outcome, lambda each=each: connection.call(*each)) for each in commands]
    replies = [job.get(timeout=10) for job in jobs]

    assert replies == [ResponseError if n == 7 else b"%d" % n for n in range(30)]
    # The other is the INFO that asks.
    assert redis.client.info("stats")["total_reads_processed"] - before == 2


def test_with_redis_away_each_is_told_so():
    connection = Connection("unix:///dev/null")
    jobs = [gevent.spawn(outcome, lambda: connection.call("GET", "key")) for _ in range(3)]
    assert [job.get(timeout=10) for job in jobs] == [StoreUnavailable] * 3


@pytest.mark.parametrize("turns", [0, 2], ids=["while gathering", "while waiting for Redis"])
def test_nobody_waits_for_ever_on_a_request_that_was_ended(turns):
    trips, hang = SharedPipeline(), lambda commands: gevent.sleep(60)
    first, second = (gevent.spawn(trips.send, [name], hang) for name in (b"first", b"second"))
    for _ in range(turns):
        gevent.sleep(0)
    gevent.get_hub().loop.run_callback(first.throw)
    (reply,) = second.get(timeout=10)
    assert isinstance(reply, RedisError)


def live_runners():
    return sum(isinstance(each, Runner) and not each.dead for each in gc.get_objects())


@pytest.mark.parametrize("last", [lambda: 1, lambda: 1 / 0], ids=["all end", "one fails"])
def test_jobs_leave_no_more_greenlets_than_are_kept_for_reuse(last):
    connection = Connection("unix:///dev/null")
    jobs = [lambda: outcome(lambda: connection.call("GET", "key"))] * 1000
    with suppress(ZeroDivisionError):
        connection.together([*jobs, last])
    assert live_runners() <= 400
    assert connection.together(jobs[:3]) == [StoreUnavailable] * 3


def test_a_node_that_is_dropped_goes_at_once_with_its_connections(start_redis):
    redis = start_redis()
    node = Node({"host": "127.0.0.1", "port": redis.port})
    own_id = node.call("CLIENT", "ID")
    assert redis.client.client_list(client_id=[own_id])
    gone = weakref.ref(node)
    # A worker collects cycles rarely, so this must not depend on a collection.
    gc.disable()
    try:
        del node
        assert gone() is None
        wait_for(lambda: not redis.client.client_list(client_id=[own_id]))
    finally:
        gc.enable()
