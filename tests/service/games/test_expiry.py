"""How long games are kept, and that Redis keeps nothing of them afterwards."""

import time
from datetime import datetime

from muggins_service.settings import DAY_SECONDS, HOUR_SECONDS
from tests.support import keys
from tests.support.api import play_past_discards, problem
from tests.support.hosting import account, concede
from tests.support.local import Local
from tests.support.processes import wait_for
from tests.support.receiver import Receiver


def seconds(moment):
    return datetime.fromisoformat(moment).timestamp()


def kept_for(update):
    """Seconds from the change to the game's expiry."""
    return round(seconds(update["game"]["expires_at"]) - seconds(update["events"][-1]["at"]), 3)


def test_a_game_with_an_open_seat_is_kept_for_a_day_from_its_creation(api):
    before = time.time()
    (ann,) = api.create("Ann", {}, {})
    game = ann.view()
    assert before - 0.001 <= seconds(game["expires_at"]) - DAY_SECONDS <= time.time()
    assert api.join(game["code"], "Bob").view()["expires_at"] == game["expires_at"]
    assert kept_for(api.post("/v1/join", {"code": game["code"], "name": "Cy"})) == 30 * DAY_SECONDS


def test_a_move_keeps_a_game_for_thirty_days_and_a_look_does_not(api):
    ann, bob = api.create("Ann", "Bob")
    assert kept_for(ann.step()) == 30 * DAY_SECONDS
    update = bob.step()
    assert kept_for(update) == 30 * DAY_SECONDS
    assert ann.view()["expires_at"] == update["game"]["expires_at"]


def test_a_game_on_the_clock_outlasts_its_deadline(api):
    game = api.create("Ann", "Bob", clock={"seconds": 14 * DAY_SECONDS})[0].view()
    assert round(seconds(game["expires_at"]) - seconds(game["deadline"])) == 30 * DAY_SECONDS


def test_a_game_with_no_result_is_kept_for_thirty_days_or_if_unrecorded_an_hour(api):
    for options, kept in (
        ({}, 30 * DAY_SECONDS),
        ({"recorded": False}, HOUR_SECONDS),
        ({"setup": {}}, HOUR_SECONDS),
    ):
        assert kept_for(api.create("Ann", "Bob", **options)[0].move("resign")) == kept


def test_an_idle_game_is_abandoned_and_says_so(start_redis, monkeypatch):
    local = Local(start_redis(), monkeypatch, webhook_hosts=("127.0.0.1",))
    with Receiver() as receiver:
        hook = {"url": receiver.url, "secret": "whsec_" + "A" * 32, "events": ["game.finished"]}
        ann, bob = local.api.create("Ann", "Bob", webhook=hook)
        ann.step()
        local.stay_down(30 * DAY_SECONDS - 1)
        local.poll()
        assert bob.view()["phase"] == "discard"
        local.let_pass(2)
        (delivery,) = receiver.deliveries
    result = bob.view()["result"]
    assert (result["reason"], result["by"], result["counted"]) == ("abandoned", [1], False)
    assert (delivery.data["reason"], bob.events()[-1]["say"]) == (
        "abandoned",
        "The game is abandoned.",
    )


def test_redis_is_left_with_nothing_of_games_that_are_over(local):
    api, redis = local.api, local.redis
    anns_key, bobs_key = api.register("Ann"), api.register("Bob")
    with_everything = {"token": anns_key, "public": True, "clock": {"seconds": HOUR_SECONDS}}
    (played,) = api.create("Ann", {}, **with_everything)
    bob = api.join(played.view()["code"], "Bob", token=bobs_key)
    play_past_discards([played, bob])
    bob.move("resign", "1")
    (unrecorded,) = api.create("Ann", {}, recorded=False, **with_everything)
    unrecorded.move("resign")
    (idle,) = api.create("Ann", "Cy", token=anns_key)[:1]
    (unfilled,) = api.create("Ann", {}, **with_everything)
    for wait in (30 * DAY_SECONDS, HOUR_SECONDS):
        local.stay_down(wait)
        local.poll()

    kinds = {name.split(":")[-2] for name in list(redis.keys())}
    assert kinds == {"account", "closed_code", "shown"}
    assert all(redis.client.ttl(name) > 0 for name in list(redis.keys()))
    assert problem(api.send("GET", unrecorded.path)) == (404, "game_not_found")
    assert api.pages("/v1/lobby") == [[]]
    (listed,) = api.pages("/v1/me/games", token=anns_key)
    assert {game["id"] for game in listed} == {played.game_id, idle.game_id, unfilled.game_id}

    local.stay_down(30 * DAY_SECONDS)
    (listed,) = api.pages("/v1/me/games", token=anns_key)
    assert [game["id"] for game in listed] == [played.game_id]


def test_a_full_redis_still_lets_go_of_finished_games_and_takes_deletions(
    start_redis, start_server
):
    redis = start_redis()
    server = start_server(redis_url=redis.url, keep_finished_seconds=5)
    chat = account(server.api, "Chat", "app")
    deleted, *_ = chat.run("Ann", "Bob")
    finished, *guests = chat.run("Ann", "Bob")
    concede(guests)
    redis.client.config_set("maxmemory", 1)
    assert server.api.send("GET", "/readyz").status_code == 503
    assert deleted.request("DELETE").status_code == 204
    wait_for(lambda: not redis.client.keys(keys.game("*").game), seconds=60)
    assert chat.games() == [finished.game_id]
