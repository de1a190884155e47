"""The list of public games."""

import httpx
import pytest

from muggins_service.lobby.store import LobbyStore
from tests.support import keys
from tests.support.api import invalid_fields, problem
from tests.support.doomed import dying_at
from tests.support.hosting import account
from tests.support.processes import wait_for

# A vowel is in no code, so this one is always wrong.
WRONG = {"code": "AAAA", "name": "Bob"}


def lobby(api):
    return {game["id"]: game for page in api.pages("/v1/lobby") for game in page}


def test_a_public_game_is_listed_until_it_is_full(api, other_api):
    (private,) = api.create("Ann", {})
    full, _ = api.create("Ann", "Bob", public=True)
    (ann,) = api.create("Ann", {}, {}, public=True)
    listed = lobby(other_api)
    assert not {private.game_id, full.game_id} & set(listed)
    assert listed[ann.game_id] == api.get(ann.path)

    code = listed[ann.game_id]["code"]
    other_api.join(code, "Bob")
    assert [seat["name"] for seat in lobby(api)[ann.game_id]["seats"]] == ["Ann", "Bob", None]
    other_api.join(code, "Cy")
    assert ann.game_id not in lobby(api)


def test_an_abandoned_game_leaves_the_lobby_and_its_code_ends(api, shared_redis):
    (ann,) = api.create("Ann", {}, public=True)
    code = lobby(api)[ann.game_id]["code"]
    ann.move("resign")
    assert shared_redis.client.zscore(keys.LOBBY, ann.game_id) is None
    assert not shared_redis.client.exists(keys.code(code))
    assert problem(api.send("POST", "/v1/join", {**WRONG, "code": code})) == (404, "code_not_found")


def test_a_slow_join_does_not_list_again_a_game_that_has_filled(
    api, local_client, shared_redis, monkeypatch
):
    (ann,) = api.create("Ann", {}, {}, public=True)
    code, add = ann.view()["code"], LobbyStore.add

    def add_late(*arguments):
        monkeypatch.undo()
        api.join(code, "Cy")
        add(*arguments)

    monkeypatch.setattr(LobbyStore, "add", add_late)
    assert local_client.post("/v1/join", json={"code": code, "name": "Bob"}).status_code == 200
    assert ann.view()["code"] is None
    assert shared_redis.client.zscore(keys.LOBBY, ann.game_id) is None


def test_a_game_is_listed_though_its_worker_died_first(start_redis, start_server):
    command = dying_at("lobby.store:LobbyStore.add")
    api = start_server(redis_url=start_redis().url, command=command).api
    with pytest.raises(httpx.TransportError):
        api.create("Ann", {}, public=True)
    (game,) = wait_for(lambda: lobby(api)).values()
    assert api.join(game["code"], "Bob").game_id == game["id"]


def test_the_lobby_is_paged_newest_first_and_a_game_filling_skips_no_other(api):
    hosts = [api.create("Ann", {}, public=True)[0] for _ in range(5)]
    # Games made in the same millisecond go by id.
    games = sorted((host.view() for host in hosts), key=lambda v: (v["expires_at"], v["id"]))[::-1]
    first = api.get("/v1/lobby", limit=2)
    api.join(games[1]["code"], "Bob")
    api.create("Ann", {}, public=True)
    second = api.get("/v1/lobby", limit=3, cursor=first["next_cursor"])
    assert [game["id"] for game in first["items"] + second["items"]] == [g["id"] for g in games]


def test_games_of_the_same_millisecond_are_each_listed_once(start_redis, start_server):
    redis = start_redis()
    api = start_server(redis_url=redis.url).api
    ids = sorted((api.create("Ann", {}, public=True)[0].game_id for _ in range(5)), reverse=True)
    redis.client.zadd(keys.LOBBY, dict(zip(ids, (9, 5, 5, 5, 1), strict=True)))
    assert [game["id"] for page in api.pages("/v1/lobby", limit=2) for game in page] == ids


def test_a_game_is_listed_only_while_a_seat_is_open(api):
    ann, bob = api.create("Ann", "Bob", {"invite": account(api, "Cy").name}, public=True)
    assert ann.game_id not in lobby(api)
    bob.move("leave")
    assert ann.game_id in lobby(api)
    ann.put_seat(1, bot="novice")
    assert ann.game_id not in lobby(api)


@pytest.mark.parametrize(
    "query", [{"limit": 0}, {"limit": 101}, {"cursor": "x"}, {"cursor": "é"}, {"cursor": "W10"}]
)
def test_a_bad_page_is_refused_by_name(api, query):
    assert invalid_fields(api.send("GET", "/v1/lobby", params=query)) == list(query)
