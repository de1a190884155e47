"""Metrics and the log."""

import json
import logging
from uuid import uuid4

from prometheus_client.parser import text_string_to_metric_families

from muggins_service.common import logs
from tests.support.api import Api, play_until
from tests.support.processes import wait_for


def metric(api, name, **labels):
    families = text_string_to_metric_families(api.send("GET", "/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return sum(
        each.value
        for each in samples
        if each.name == name and labels.items() <= each.labels.items()
    )


def test_metrics_add_up_across_workers_and_outlive_one(start_server, shared_redis):
    server = start_server(redis_url=shared_redis.url, workers=2)
    wait_for(lambda: len(server.workers()) == 2)
    for worker in server.workers():
        worker.suspend()  # So that the other takes the connection.
        api = Api(server.url)
        (ann,) = api.create("Ann", {"bot": "random"})
        ann.move("resign")
        worker.resume()
    assert metric(api, "muggins_requests_total", operation="create_game", status="201") == 2
    assert metric(api, "muggins_games_finished_total", reason="resigned") == 2

    with api.http.stream("GET", f"{ann.path}/stream"):
        wait_for(lambda: metric(Api(server.url), "muggins_listeners") == 1)
        for worker in server.workers():
            worker.kill()
        wait_for(lambda: metric(Api(server.url), "muggins_listeners") == 0)
    assert metric(Api(server.url), "muggins_request_seconds_count", operation="create_game") == 2


def test_the_log_has_a_line_a_request_with_no_secret_or_card(start_server, shared_redis):
    server, secret = start_server(redis_url=shared_redis.url), str(uuid4())
    key = server.api.post("/v1/players", {"name": secret}, key=secret)["key"]
    (ann,) = server.api.create(secret, {"bot": "random"}, token=key, setup={"scores": [110, 110]})
    hand = ann.view()["you"]["hand"]
    refused = ann.send("play", card=hand[0])
    ticket = server.api.get(f"{ann.path}/ticket", token=key)["ticket"]
    seed = play_until([ann])["result"]["seed"]
    ann.move("rematch")
    server.api.send("GET", f"{ann.path}/stream?ticket={ticket}")
    server.api.send("GET", f"/v1/games/{ann.token}")

    lines = [json.loads(line) for line in server.log.splitlines()[2:]]
    (line,) = (each for each in lines if each["request_id"] == refused.headers["X-Request-Id"])
    assert line.items() >= {"operation": "play_card", "status": 409, "code": "wrong_phase"}.items()
    assert line["game_id"] == ann.game_id
    for private in (secret, key, ann.token, ticket, seed, *(f'"{card}"' for card in hand)):
        assert private not in server.log


def test_a_fault_is_logged_on_one_line_by_its_place_and_not_its_text(capsys):
    logger = logging.Logger("apart")
    logs.send_to_standard_error(logger)
    try:
        raise KeyError("5H")
    except KeyError:
        logger.exception("Two\nlines")
    (line,) = capsys.readouterr().err.splitlines()
    entry = json.loads(line)
    assert (entry["message"], entry["error"]) == ("Two\nlines", "KeyError")
    assert "test_request_log.py" in entry["traceback"][0]
    assert "5H" not in line
