import gc
import os
import signal

import pytest

from muggins_service.app import create_service
from muggins_service.http.application import create_app
from muggins_service.settings import Settings

pytest.register_assert_rewrite("tests.support")

from tests.support.api import Api  # noqa: E402
from tests.support.databases import (  # noqa: E402
    DIALECTS,
    PostgresServer,
    drop_database,
    drop_databases_of,
    new_database,
)
from tests.support.limited import Limited  # noqa: E402
from tests.support.local import Local  # noqa: E402
from tests.support.processes import RedisServer, Server  # noqa: E402
from tests.support.topologies import STORES  # noqa: E402

# These take longest, and so start first: the run would otherwise end with one of them on its own.
_FIRST = (
    "tests/faults/test_short_run.py",
    "tests/service/webhooks/",
    "tests/test_packaging.py",
    "tests/web/",
)


def pytest_configure():
    # Collecting the tests makes many objects and little garbage.
    gc.set_threshold(50_000)
    # A shell's background job ignores Ctrl-C, and the programs under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Likewise a hang-up under nohup. A handler that does nothing is not inherited.
    if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda number, frame: None)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(_FIRST))
    gc.freeze()


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    """One server, or with MUGGINS_TEST_STORE=cluster a cluster of three."""
    redis = STORES[os.environ.get("MUGGINS_TEST_STORE", "single")](tmp_path_factory.mktemp("redis"))
    yield redis
    redis.kill()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, shared_redis):
    """Two workers on one Redis."""
    server = Server(tmp_path_factory.mktemp("server"), redis_url=shared_redis.url, workers=2)
    yield server
    server.kill()


@pytest.fixture(scope="session")
def quick_api(shared_server, shared_redis):
    """`shared_server`, and an instance in this process that answers whatever needs no socket."""
    settings = Settings(**shared_redis.stores, rate_limits=False, access_log=False)
    return Api(shared_server.url, create_app(create_service(settings)))


@pytest.fixture
def api(request):
    """The service that most tests share. Ask for `shared_server` too, and all goes over HTTP."""
    # A patch is meant for `local_client`, and must not reach the instance that it races with.
    if {"shared_server", "monkeypatch"} & set(request.fixturenames):
        return request.getfixturevalue("shared_server").api
    return request.getfixturevalue("quick_api")


@pytest.fixture(scope="session")
def other_api(tmp_path_factory, shared_redis):
    """A second instance on the Redis of `api`."""
    server = Server(tmp_path_factory.mktemp("server"), redis_url=shared_redis.url)
    yield server.api
    server.kill()


@pytest.fixture(scope="session")
def with_limits(tmp_path_factory):
    limited = Limited(tmp_path_factory.mktemp("limited"))
    yield limited
    limited.kill()


@pytest.fixture
def local_client(shared_redis):
    """An instance in the test's own process, where a race can be staged with `monkeypatch`."""
    return create_app(
        create_service(Settings(**shared_redis.stores, rate_limits=False))
    ).test_client()


@pytest.fixture
def local(start_redis, monkeypatch):
    """A service in this process, with a Redis of its own and a clock that the test moves."""
    return Local(start_redis("--appendonly", "no"), monkeypatch)


@pytest.fixture
def start_redis(tmp_path_factory):
    """Starts a Redis of the test's own, with any options for its command line."""
    for redis in (yield from _starter(RedisServer, tmp_path_factory)):
        drop_databases_of(redis.port)


@pytest.fixture(params=DIALECTS)
def dialect(request):
    """The test is run on SQLite and on PostgreSQL, whatever MUGGINS_TEST_DATABASE says."""
    return request.param


@pytest.fixture
def database_url(dialect):
    """A migrated database of the test's own, in each dialect."""
    yield (url := new_database(dialect))
    drop_database(url)


@pytest.fixture
def own_postgresql():
    """A server that the test may kill, start again and pause."""
    yield (server := PostgresServer())
    server.remove()


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts a service of the test's own, with any settings."""
    yield from _starter(Server, tmp_path_factory)


def _starter(kind, tmp_path_factory):
    started = []

    def start(*arguments, **options):
        started.append(kind(tmp_path_factory.mktemp("own"), *arguments, **options))
        return started[-1]

    yield start
    for each in started:
        each.kill()
    return started
