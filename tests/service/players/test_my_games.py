"""A player's list of games costs a page, and stays in order."""

from muggins_service.accounts.store import player_id
from muggins_service.games.store.lists import UNDATED, ListStore
from tests.support.api import unique


def ids(api, key, **query):
    return [game["id"] for page in api.pages("/v1/me/games", token=key, **query) for game in page]


def test_a_page_reads_only_its_own_games(start_redis, start_server):
    redis = start_redis()
    api = start_server(redis_url=redis.url).api
    key = api.register("Ann")
    for _ in range(60):
        api.create("Ann", "Bob", token=key)
    for query in ({}, {"waiting": True}, {"waiting": False}):
        redis.client.config_resetstat()
        api.get("/v1/me/games", token=key, limit=2, **query)
        assert redis.client.info("commandstats").get("cmdstat_zrange")["calls"] <= 3
        reads = redis.client.info("commandstats").get("cmdstat_hget", {"calls": 0})["calls"]
        # The worker's polls for jobs read a hash too.
        polls = redis.client.info("commandstats").get("cmdstat_time", {"calls": 0})["calls"]
        assert reads - polls <= 2


def test_games_that_format_1_left_unordered_are_put_in_order(api, shared_redis):
    name = unique("Ann")
    key, games = api.register(name), f"muggins:player:{player_id(name)}:games"
    hosts = [api.create(name, "Bob", token=key)[0] for _ in range(4)]
    hosts[1].step()
    hosts[2].move("resign")
    before = ids(api, key)
    assert before == [hosts[number].game_id for number in (0, 3, 1, 2)]
    in_play = [host.game_id for host in hosts if host is not hosts[2]]
    shared_redis.client.zadd(games, dict.fromkeys([*in_play, "AnExpiredGame000"], UNDATED))
    assert ids(api, key, limit=1) == before
    assert shared_redis.client.zcard(games) == 4


def test_a_slow_request_does_not_put_a_game_back_where_it_was(api, local_client, monkeypatch):
    name = unique("Ann")
    key = api.register(name)
    ann, bob = api.create(name, "Bob", token=key, setup={"dealer": 1})
    move, overtaken = ListStore.move, []

    def move_late(*arguments):
        if not overtaken:
            overtaken.append(bob.step())
        move(*arguments)

    monkeypatch.setattr(ListStore, "move", move_late)
    cards, headers = ann.view()["you"]["hand"][:2], {"Authorization": f"Bearer {key}"}
    assert local_client.post(f"{ann.path}/discard", json={"cards": cards}, headers=headers).json
    assert overtaken[0]["game"]["waiting_on"] == [0]
    assert ids(api, key, waiting=True) == [ann.game_id]
