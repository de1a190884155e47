"""How long games are kept, and that nothing of them is left afterwards."""

import time
from datetime import datetime

from muggins_service.settings import DAY_SECONDS, HOUR_SECONDS
from tests.support import keys
from tests.support.api import play_past_discards, problem
from tests.support.processes import wait_for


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


def test_a_move_keeps_a_game_for_thirty_days_and_a_look_does_not(api, shared_redis):
    ann, bob = api.create("Ann", "Bob")
    assert kept_for(ann.step()) == 30 * DAY_SECONDS
    update = bob.step()
    assert kept_for(update) == 30 * DAY_SECONDS
    assert ann.view()["expires_at"] == update["game"]["expires_at"]
    in_redis = shared_redis.client.pexpiretime(keys.game(ann.game_id).game) / 1000
    assert abs(in_redis - seconds(update["game"]["expires_at"])) < 60


def test_a_game_on_the_clock_outlasts_its_deadline(api):
    game = api.create("Ann", "Bob", clock={"seconds": 14 * DAY_SECONDS})[0].view()
    assert round(seconds(game["expires_at"]) - seconds(game["deadline"])) == 30 * DAY_SECONDS


def test_a_finished_game_is_kept_for_thirty_days_or_if_unrecorded_an_hour(api):
    for options, kept in (
        ({}, 30 * DAY_SECONDS),
        ({"recorded": False}, HOUR_SECONDS),
        ({"setup": {}}, HOUR_SECONDS),
    ):
        assert kept_for(api.create("Ann", "Bob", **options)[0].move("resign")) == kept


def test_expired_games_leave_only_results_and_players(start_redis, start_server):
    # Games are set up where they last, and given their last change where they soon expire.
    redis = start_redis()
    api = start_server(redis_url=redis.url).api
    kept = {f"keep_{state}_seconds": 2 for state in ("unfilled", "idle", "finished", "unrecorded")}
    brief = start_server(redis_url=redis.url, **kept).api
    anns_key, bobs_key = api.register("Ann"), api.register("Bob")
    with_everything = {"token": anns_key, "public": True, "clock": {"seconds": HOUR_SECONDS}}

    (ann,) = api.create("Ann", {}, **with_everything)
    bob = api.join(ann.view()["code"], "Bob", token=bobs_key)
    play_past_discards([ann, bob])
    (abandoned,) = api.create("Ann", {}, recorded=False, **with_everything)
    (idle,) = api.create("Ann", {}, token=anns_key, public=True)
    assert redis.client.exists(keys.LOBBY, keys.QUEUES["clocks"], keys.QUEUES["upkeep"]) == 3

    bob.through(brief).move("resign", "1")
    abandoned.through(brief).move("resign")
    brief.join(idle.view()["code"], "Bob", token=bobs_key)
    (unfilled,) = brief.create("Ann", {}, **with_everything)

    def kinds_left():
        return {name.split(":")[1] for name in list(redis.keys())}

    results = {"record", "history", "league", "traces"}
    wait_for(lambda: kinds_left() == {"player", "{directory}", "closed_code", *results})
    lasting = {name.split(":")[1] for name in list(redis.keys()) if redis.client.ttl(name) == -1}
    assert lasting == {"player", "{directory}", "record", "traces"}
    for game in (ann, abandoned, idle, unfilled):
        assert problem(api.send("GET", game.path)) == (404, "game_not_found")
    assert api.pages("/v1/lobby") == api.pages("/v1/me/games", token=anns_key) == [[]]
    record = api.get("/v1/records", name="Ann", verified=True)
    assert (record["wins"], record["losses"]) == (1, 0)
