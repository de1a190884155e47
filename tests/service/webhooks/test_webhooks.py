"""Webhooks, sent only to receivers that these tests start on loopback."""

import json
import re
import ssl
import subprocess
import time
from base64 import b64encode
from email.utils import formatdate
from itertools import pairwise

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from tests.support.api import Player, invalid_fields, play_until
from tests.support.deals import SETUP
from tests.support.processes import RedisServer, Server, wait_for
from tests.support.programs import need
from tests.support.receiver import HANG, Receiver

KEY = b64encode(b"a secret for these tests").decode()
SECRET = f"whsec_{KEY}"
SHORT = {"target": 61}
QUEUE = "muggins:{agenda}:webhooks"


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    """Not the shared one, whose service has webhooks off and would take these jobs too."""
    redis = RedisServer(tmp_path_factory.mktemp("redis"))
    yield redis
    redis.kill()


@pytest.fixture(scope="module")
def server(tmp_path_factory, redis):
    folder = tmp_path_factory.mktemp("webhooks")
    server = Server(folder, redis_url=redis.url, workers=2, webhook_hosts="127.0.0.1")
    yield server
    server.kill()


def hooked(api, url, **options):
    return api.create("Ann", "Bob", webhook={"url": url, "secret": SECRET}, **options)


def refused_fields(api, url, secret=SECRET):
    body = {"seats": [{"name": "Ann"}, {}], "webhook": {"url": url, "secret": secret}}
    response = api.send("POST", "/v1/games", body)
    assert secret not in response.text
    return invalid_fields(response)


def wait_until_settled(redis, player):
    """Until nothing of the game's is left to deliver."""
    wait_for(lambda: not list(redis.client.zscan_iter(QUEUE, f"*{player.game_id}*")), seconds=40)
    assert not redis.client.exists(f"muggins:{{{player.game_id}}}:outbox")


def test_each_decision_and_the_end_are_signed_and_hold_no_cards(server, redis):
    with Receiver() as receiver:
        ann, bob = hooked(server.api, f"{receiver.url}/hook?table=1", rules={"target": 61})
        views = []
        last = play_until([ann, bob], views.append)
        wait_until_settled(redis, ann)

    # The first of the two discards opens no decision.
    opened = [view for view in views if (view["phase"], view["waiting_on"]) != ("discard", [1])]
    deliveries = sorted({each.id: each for each in receiver.deliveries}.values(), key=seq_of)
    heard = Player(ann.api, ann.game_id, None).events()
    for view, delivery in zip([*opened, last], deliveries, strict=True):
        message, result = Webhook(SECRET).verify(delivery.body, delivery.headers), view["result"]
        assert message["type"] == ("game.finished" if result else "game.decision")
        since = message["data"]["after"]
        assert message["data"] == {
            "after": since,
            "said": [x["say"] for x in heard[since : view["seq"]] if x["say"]],
            **{field: view[field] for field in ("seq", "phase", "waiting_on", "deadline")},
            **{field: result and result[field] for field in ("winner", "reason")},
            "game_id": ann.game_id,
            "scores": [side["score"] for side in view["sides"]],
        }
        assert delivery.path == "/hook?table=1"
        assert not re.search(rb'"[A2-9TJQK][CDHS]"', delivery.body)
        assert last["result"]["seed"] not in repr(delivery)
        assert KEY not in repr(delivery)
    with pytest.raises(WebhookVerificationError):
        Webhook(b"another secret").verify(delivery.body, delivery.headers)
    assert KEY not in json.dumps([views, last, ann.events()])


def seq_of(delivery):
    return delivery.data["seq"]


def test_nothing_is_sent_until_the_table_is_full_and_a_rematch_keeps_the_webhook(server, redis):
    with Receiver() as receiver:
        [ann] = server.api.create("Ann", {}, webhook={"url": receiver.url, "secret": SECRET})
        server.api.join(ann.view()["code"], "Bob")
        ann.move("resign")
        following = ann.move("rematch")["game"]["id"]
        wait_for(lambda: any(each.data["game_id"] == following for each in receiver.deliveries))
        wait_until_settled(redis, ann)
    assert {(each.data["game_id"], each.data["phase"]) for each in receiver.deliveries} == {
        (ann.game_id, "discard"),
        (ann.game_id, "finished"),
        (following, "discard"),
    }


def test_a_failure_or_a_redirect_is_tried_again_after_longer_and_longer_pauses(server, redis):
    with Receiver() as elsewhere, Receiver(500, 307, 302, 200, location=elsewhere.url) as receiver:
        ann, _ = hooked(server.api, f"{receiver.url}/private-path")
        wait_until_settled(redis, ann)
    tries = receiver.deliveries
    assert (len(tries), elsewhere.deliveries) == (4, [])
    assert len({(each.id, each.body) for each in tries}) == 1
    for (earlier, later), least in zip(pairwise(tries), (1, 1, 2), strict=True):
        assert later.at - earlier.at > least - 0.01
        assert later.headers["webhook-signature"] != earlier.headers["webhook-signature"]
        Webhook(SECRET).verify(later.body, later.headers)
    assert f"game {ann.game_id} failed: status 500" in server.log
    assert KEY not in server.log
    assert "private-path" not in server.log


def test_410_stops_a_games_messages_and_no_other_games(server, redis):
    with Receiver(410, 204) as receiver:
        ann, _ = hooked(server.api, receiver.url)
        wait_until_settled(redis, ann)
        ann.move("resign")
        wait_until_settled(redis, ann)
        other, _ = hooked(server.api, receiver.url)
        wait_until_settled(redis, other)
    assert [each.data["game_id"] for each in receiver.deliveries] == [ann.game_id, other.game_id]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_back_every_message_for_that_url_and_secret(server, redis, as_date):
    asked = formatdate(time.time() + 120, usegmt=True) if as_date else "120"
    with Receiver(429, 204, retry_after=asked) as receiver:
        first, _ = hooked(server.api, receiver.url)
        wait_for(lambda: due_in(redis, first) > 60)
        second, _ = hooked(server.api, receiver.url)
        wait_for(lambda: due_in(redis, second) > 60)
        assert due_in(redis, second) <= 150

        webhook = {
            "url": receiver.url,
            "secret": b64encode(b"somebody else's long secret").decode(),
        }
        third, _ = server.api.create("Ann", "Bob", webhook=webhook)
        wait_until_settled(redis, third)
    assert [each.data["game_id"] for each in receiver.deliveries] == [first.game_id, third.game_id]


def due_in(redis, player):
    ((_, due),) = redis.client.zscan_iter(QUEUE, f"*{player.game_id}*")
    return due / 1000 - time.time()


def test_messages_that_were_held_back_together_are_tried_apart(server, redis):
    with Receiver(503, retry_after="1000") as receiver:
        hosts = [hooked(server.api, receiver.url)[0] for _ in range(12)]
        wait_for(lambda: all(due_in(redis, host) > 900 for host in hosts))
    waits = [due_in(redis, host) for host in hosts]
    assert max(waits) - min(waits) > 60


def test_receivers_that_hang_leave_room_for_the_rest(start_redis, start_server):
    redis = start_redis()
    server = start_server(redis_url=redis.url, webhook_hosts="127.0.0.1")
    with Receiver(HANG) as hung, Receiver() as healthy:
        # Some hundreds of messages, to one server under many URLs.
        for number in range(12):
            webhook = {"url": f"{hung.url}/{number}", "secret": SECRET}
            play_until(server.api.create("Ann", {"bot": "random"}, rules=SHORT, webhook=webhook))
        hooked(server.api, healthy.url)
        wait_for(lambda: healthy.deliveries)
        # It was heard while the deliveries before it still hung, and they were kept few.
        heard_at = healthy.deliveries[0].at
        hanging = sum(heard_at - 14 < each.at < heard_at for each in hung.deliveries)
        assert 0 < hanging <= 64 + 12  # The host's share, and one more for each URL.


def test_a_message_outlives_a_killed_service_and_a_receiver_that_hangs(start_redis, start_server):
    """One test, so that the wait for a dead worker's lease covers that for a hung receiver."""
    redis = start_redis()
    server = start_server(redis_url=redis.url, webhook_hosts="127.0.0.1")
    with Receiver(HANG, 200) as interrupted, Receiver(HANG) as hung:
        first, _ = hooked(server.api, interrupted.url)
        wait_for(lambda: interrupted.deliveries)
        server.kill()
        server.start()
        second, _ = hooked(server.api, hung.url)
        wait_until_settled(redis, first)
        wait_for(lambda: f"game {second.game_id} failed: Timeout" in server.log)
        assert redis.client.hexists(f"muggins:{{{second.game_id}}}:outbox", hung.deliveries[0].id)
    lost, repeated = interrupted.deliveries
    assert (repeated.id, repeated.body) == (lost.id, lost.body)


def test_moves_and_clocks_go_on_while_every_delivery_hangs(start_redis, start_server):
    server = start_server(redis_url=start_redis().url, webhook_hosts="127.0.0.1")
    clock = {"seconds": 1, "on_timeout": "forfeit"}
    with Receiver(HANG) as receiver:
        # More than a worker delivers to one URL at once.
        hosts = [hooked(server.api, receiver.url, setup=SETUP)[0] for _ in range(20)]
        wait_for(lambda: len(receiver.deliveries) >= 16)
        late, _ = hooked(server.api, receiver.url, clock=clock)
        assert hosts[0].move("resign")["game"]["phase"] == "finished"
        wait_for(lambda: late.view()["result"])
        # Its own messages are still queued, or hanging.
        assert f"game {late.game_id} failed" not in server.log


def test_webhooks_are_off_by_default(api):
    with Receiver() as receiver:
        assert refused_fields(api, receiver.url) == ["webhook.url"]


def test_a_url_or_secret_that_could_not_work_is_refused(server):
    with Receiver() as receiver:
        address = receiver.url.removeprefix("http://")
        urls = [address, f"ftp://{address}", f"http://ann:word@{address}", f"{receiver.url}0000"]
        for url in [*urls, f"{receiver.url}/a b", f"{receiver.url}/a\r\nb", f"{receiver.url}/é"]:
            assert refused_fields(server.api, url) == ["webhook.url"]
        for secret in ("whsec_c2hvcnQ=", "not base64, though long enough", "é" * 32):
            assert refused_fields(server.api, receiver.url, secret) == ["webhook.secret"]


def test_only_listed_hosts_are_posted_to(start_redis, start_server):
    redis = start_redis()
    with Receiver() as listed, Receiver() as unlisted:
        hosts = listed.url.removeprefix("http://")
        server = start_server(redis_url=redis.url, webhook_hosts=hosts)
        for url in (unlisted.url, listed.url.replace("127.0.0.1", "localhost")):
            assert refused_fields(server.api, url) == ["webhook.url"]
        ann, _ = hooked(server.api, listed.url)
        wait_until_settled(redis, ann)

        server.kill()
        del server.environment["MUGGINS_WEBHOOK_HOSTS"]
        server.start()
        ann.through(server.api).move("resign")
        wait_for(lambda: "no longer allowed" in server.log)
    assert (len(listed.deliveries), unlisted.deliveries) == (1, [])


def test_https_needs_a_trusted_certificate(
    server, start_redis, start_server, tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = [
        need("openssl"),
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=test",
    ]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    redis = start_redis()
    trusting = start_server(redis_url=redis.url, webhook_hosts="127.0.0.1")

    with Receiver(tls=tls) as receiver:
        doubted, _ = hooked(server.api, receiver.url)
        wait_for(lambda: f"{doubted.game_id} failed: SSLCertVerificationError" in server.log)
        ann, _ = hooked(trusting.api, receiver.url)
        wait_until_settled(redis, ann)
        # Certificates are loaded once, and not for each delivery with every request waiting.
        certificate.unlink()
        ann.move("resign")
        wait_until_settled(redis, ann)
    assert [each.data["phase"] for each in receiver.deliveries] == ["discard", "finished"]
