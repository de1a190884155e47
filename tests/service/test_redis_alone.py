"""With a Redis URL and no database: whole games on any instance, and nothing that lasts."""

import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.support.api import play_until, problem
from tests.support.processes import RedisServer, Server
from tests.support.spec import OPERATIONS

NO_DATABASE = (501, "no_database")


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    redis = RedisServer(tmp_path_factory.mktemp("redis"))
    both = [
        Server(tmp_path_factory.mktemp("alone"), redis_url=redis.url, database_url="") for _ in "ab"
    ]
    yield both
    for each in (*both, redis):
        each.kill()


def test_a_whole_game_and_its_rematch_are_played_across_instances(servers):
    here, there = (each.api for each in servers)
    (ann,) = here.create("Ann", {}, rules={"target": 61}, club="Pub", clock={"seconds": 600})
    bob = there.join(ann.view()["code"], "Bob")
    view = play_until([ann, bob])
    kept_for = datetime.fromisoformat(view["expires_at"]) - datetime.fromisoformat(
        view["finished_at"]
    )
    assert (view["result"]["counted"], kept_for) == (False, timedelta(days=30))
    assert bob.request("GET", "replay").is_success
    assert sum(side["series_wins"] for side in ann.move("rematch")["game"]["sides"]) == 1
    assert problem(here.send("GET", f"/v1/games/{'A' * 16}")) == (404, "game_not_found")
    for server in servers:
        assert "There is no database" in server.log
        assert not Path(server.environment["MUGGINS_DATA_DIR"]).exists()


def test_every_route_for_what_lasts_says_that_there_is_no_database(servers):
    lasting = (
        "me",
        "players",
        "keys",
        "clubs",
        "forget",
        "records",
        "history",
        "standings",
        "leaderboard",
        "tournaments",
        "results",
        "seek",
    )
    asked = [
        (method, re.sub("{.*?}", "A" * 16, path.replace("{pairing}", "0")))
        for method, path, _ in OPERATIONS
        if path.startswith(tuple(f"/v1/{each}" for each in lasting))
    ]
    assert len(asked) > 25
    assert {problem(servers[0].api.send(*each)) for each in asked} == {NO_DATABASE}


def test_nobody_can_be_invited_and_no_key_opens_anything(servers):
    api, seats = servers[0].api, [{"name": "Ann"}, {"invite": "Bob"}]
    assert problem(api.send("POST", "/v1/games", {"seats": seats})) == NO_DATABASE
    (ann,) = api.create("Ann", {})
    assert problem(ann.request("PUT", "seats/1", seats[1])) == NO_DATABASE
    assert problem(api.send("GET", ann.path, token=f"mgk_{'0' * 32}_x")) == (401, "unauthorized")


def test_a_rated_game_needs_a_database(servers):
    body = {"seats": [{"name": "Ann"}, {"bot": "random"}], "rated": True}
    assert problem(servers[0].api.send("POST", "/v1/games", body)) == NO_DATABASE
