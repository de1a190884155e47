"""Rate limits, and limits on what one request or client can hold."""

import gc
import json
import socket
import subprocess
from contextlib import ExitStack
from http.client import HTTPResponse

import psutil
import pytest

from muggins_service.advice.routes import ADVICE, ANALYSES
from muggins_service.batch.routes import BATCH_ITEMS
from muggins_service.games.join import WRONG_CODES
from muggins_service.games.start import NEW_GAMES
from muggins_service.http.blueprint import WRONG_CREDENTIALS
from muggins_service.http.bodies import MAX_BODY_BYTES
from muggins_service.http.paging import LISTS
from muggins_service.live.listening import MAX_LISTENERS_A_CLIENT
from muggins_service.players.routes import NEW_KEYS
from muggins_service.ratelimits.limits import Limit
from tests.support import keys
from tests.support.api import play_until, problem
from tests.support.processes import MUGGINS, RedisServer, Server, environment, wait_for

API_KEY = "an-operators-key-of-some-length"
GAME = {"seats": [{"name": "Ann"}, {"bot": "random"}]}
NO_GAME = "/v1/games/AAAAAAAAAAAAAAAA"


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"))
    yield server
    server.kill()


@pytest.fixture(scope="module")
def limited(tmp_path_factory, redis):
    settings = {
        "rate_limits": "on",
        "api_keys": API_KEY,
        "trusted_proxies": "127.0.0.1, 192.0.2.0/24",
    }
    server = Server(tmp_path_factory.mktemp("limited"), redis_url=redis.url, **settings)
    yield server
    server.kill()


@pytest.fixture(autouse=True)
def fresh_counters(redis):
    for key in redis.client.keys(keys.rate("*")):
        redis.client.delete(key)


def use_up(redis, limit, client="127.0.0.1", leaving=1, seconds=60):
    counter = keys.rate(limit.rate.key_for(limit.name, client))
    redis.client.set(counter, limit.rate.amount - leaving, ex=seconds)


def connect(server, stack, sending):
    connection = socket.create_connection(("127.0.0.1", server.api.http.base_url.port), timeout=30)
    stack.enter_context(connection).sendall(sending)
    return connection


def answer_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response


@pytest.mark.parametrize(
    ("limit", "method", "path", "body"),
    [
        (NEW_GAMES, "POST", "/v1/games", GAME),
        (NEW_GAMES, "POST", f"{NO_GAME}/rematch", None),
        (NEW_KEYS, "POST", "/v1/players", {"name": "Ann"}),
        (WRONG_CODES, "POST", "/v1/join", {"code": "AAAA", "name": "Ann"}),
        (WRONG_CREDENTIALS, "POST", f"{NO_GAME}/go", None),
        (
            ADVICE,
            "POST",
            "/v1/advice/play",
            {"hand": ["AS", "2S", "3S", "4S"], "pile": []},
        ),
        (ADVICE, "GET", f"{NO_GAME}/hint", None),
        (ANALYSES, "GET", f"{NO_GAME}/analysis", None),
        (LISTS, "GET", "/v1/lobby", None),
        (BATCH_ITEMS, "POST", "/v1/batch", {"items": [{}]}),
    ],
)
def test_a_limit_refuses_one_request_too_many_unless_it_has_an_api_key(
    limited, redis, limit, method, path, body
):
    use_up(redis, limit)
    assert limited.api.send(method, path, body).status_code != 429
    refused = limited.api.send(method, path, body)
    assert problem(refused) == (429, "rate_limited")
    assert limit.name in refused.json()["detail"]
    assert 0 < int(refused.headers["Retry-After"]) <= 60
    assert limited.api.send(method, path, body, headers={"X-Api-Key": API_KEY}).status_code != 429


def test_a_seat_plays_on_whatever_its_address_has_used_up(limited, redis):
    players = limited.api.create("Ann", {"bot": "random"}, setup={"scores": [100, 100]})
    for limit in gc.get_objects():
        if type(limit) is Limit:
            use_up(redis, limit, leaving=0)
    assert play_until(players)["result"]["reason"] == "target"


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("198.51.100.1, 203.0.113.9", "203.0.113.9"),
        ("203.0.113.9:4711, 192.0.2.7", "203.0.113.9"),
        ("[2001:db8::5]:443", "2001:db8::/64"),
        ("::ffff:203.0.113.9", "203.0.113.9"),
        ("nonsense", "127.0.0.1"),
    ],
)
def test_a_trusted_proxy_vouches_for_the_address_before_its_own(limited, redis, forwarded, client):
    use_up(redis, LISTS, client, leaving=0)
    refused = limited.api.send("GET", "/v1/lobby", headers={"X-Forwarded-For": forwarded})
    assert refused.status_code == 429


def test_a_forwarded_address_is_ignored_unless_a_trusted_proxy_sent_it(start_server, redis):
    api = start_server(redis_url=redis.url, rate_limits="on").api
    use_up(redis, LISTS, leaving=0)
    assert (
        api.send("GET", "/v1/lobby", headers={"X-Forwarded-For": "203.0.113.9"}).status_code == 429
    )


def test_a_match_slows_down_for_a_limit_instead_of_failing(limited, redis):
    use_up(redis, NEW_GAMES, leaving=0, seconds=5)
    command = [MUGGINS, "match", "random", "random", "-n", "4", "--json", "--url", limited.url]
    done = subprocess.run(command, env=environment(), capture_output=True, check=True)
    assert json.loads(done.stdout)["games"] == 4
    assert '"operation":"create_game","status":429' in limited.log


def test_one_address_can_hold_only_so_many_streams(limited):
    (ann,) = limited.api.create("Ann", {"bot": "random"})
    request = f"GET {ann.path}/stream HTTP/1.1\r\nHost: a\r\n\r\n".encode()
    with ExitStack() as stack:
        streams = [
            answer_on(connect(limited, stack, request)) for _ in range(MAX_LISTENERS_A_CLIENT)
        ]
        stack.callback(lambda: [stream.close() for stream in streams])
        assert {stream.status for stream in streams} == {200}
        assert answer_on(connect(limited, stack, request)).status == 429
        assert ann.step()["events"]


def test_slow_senders_are_refused_and_hold_little_memory(start_server, redis):
    server = start_server(redis_url=redis.url)
    (worker,) = server.workers()
    before = psutil.Process(worker.pid).memory_info().rss
    head = (
        f"POST /v1/games HTTP/1.1\r\nHost: a\r\nContent-Length: {MAX_BODY_BYTES}\r\n\r\n".encode()
    )
    with ExitStack() as stack:
        unfinished_head = connect(server, stack, b"GET /healthz HTTP/1.1\r\nHo")
        senders = [connect(server, stack, head + b" " * (MAX_BODY_BYTES - 1)) for _ in range(300)]
        wait_for(lambda: server.log.count('"status":503') == 300 - 128)
        assert worker.memory_info().rss - before < 100 * 2**20
        assert server.api.send("POST", "/v1/games", GAME).status_code == 201
        statuses = [answer_on(sender).status for sender in senders]
        assert (statuses.count(408), statuses.count(503)) == (128, 300 - 128)
        assert unfinished_head.recv(1) == b""


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("[" * 100_000, 400),
        ('{"seats": ' + "[" * 500 + "]" * 500 + "}", 422),
        (json.dumps({"seats": [{}] * 50_000}), 422),
        (json.dumps({"seats": [{"name": "x" * 200_000}, {}]}), 422),
        (json.dumps({"x" * 200_000: 1}), 422),
        (json.dumps({str(number): 1 for number in range(15_000)}), 422),
        ('{"seats": [{"name": "A"}, {}], "setup": {"dealer": ' + "9" * 100_000 + "}}", 400),
    ],
    ids=["deep", "nested", "long list", "long name", "long field", "many fields", "long number"],
)
def test_an_outsize_body_gets_a_short_refusal(api, body, status):
    refused = api.send("POST", "/v1/games", content=body)
    assert refused.status_code == status
    assert len(refused.content) < 4000
