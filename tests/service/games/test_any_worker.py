"""A move is made in the game as Redis has it, whichever worker took the move before."""

import re
from functools import partial

import pytest

from tests.support import keys
from tests.support.api import Player, problem
from tests.support.deals import HANDS, at_discard, at_play
from tests.support.processes import Server

ANNS, BOBS = HANDS[0][4:], HANDS[1][4:]


@pytest.fixture(scope="module")
def here(tmp_path_factory, shared_redis):
    """One worker, so that it takes every request that is not sent elsewhere."""
    server = Server(tmp_path_factory.mktemp("server"), redis_url=shared_redis.url, workers=1)
    yield server.api
    server.kill()


def test_a_guests_move_takes_one_command_on_the_worker_that_made_the_last(
    start_server, start_redis
):
    redis = start_redis()
    here, there = (start_server(redis_url=redis.url).api for _ in range(2))
    ann, bob = at_discard(here)
    bob.through(there).move("discard", "so that Redis has the scripts", cards=BOBS)
    # The first commit fails, since the game has moved on. Then it is read and committed.
    assert commands_for(redis, lambda: ann.move("discard", "1", cards=ANNS)) == ["EVALSHA"] * 3
    assert commands_for(redis, lambda: ann.move("cut", "2")) == ["EVALSHA"]


def test_a_registered_players_move_looks_them_up_and_notes_it(start_server, start_redis):
    redis = start_redis()
    api = start_server(redis_url=redis.url).api
    key = api.register("Ann")
    for _ in range(2):  # The first time, Redis lacks the scripts.
        (created,) = api.create("Ann", {"bot": "random"}, token=key)
        ann = Player(api, created.game_id, key)
        move = commands_for(redis, partial(ann.step, ann.view()))
        resignation = commands_for(redis, partial(ann.move, "resign"))
    assert move == ["HMGET", "ZADD", "ZCARD", "EVALSHA"]
    assert len(resignation) == 10


_STANDING_JOBS = "expire_results|tend_tournaments|erase|mark_redis|muggins:database"


def commands_for(redis, request):
    with redis.client.monitor() as monitor:
        request()
        redis.client.echo("the end")
        sent = []
        while (seen := monitor.next_command())["command"] != "ECHO the end":
            # All but what scripts do, and the worker's polls for jobs.
            is_poll = seen["command"].split()[3:4] == [keys.HEARTBEAT] or seen["command"] == "TIME"
            is_standing_job = re.search(_STANDING_JOBS, seen["command"])
            if seen["client_type"] != "lua" and not (is_poll or is_standing_job):
                sent.append(seen["command"].split()[0])
    return [name for name in sent if name != "CLIENT"]


def test_a_move_that_fits_the_old_position_too_is_made_in_the_new_one(here, other_api):
    ann, bob = at_discard(here)
    bob.through(other_api).move("discard", cards=BOBS)
    game = ann.move("discard", cards=ANNS)["game"]
    assert (game["phase"], game["crib_size"]) == ("cut_starter", 4)
    assert [event["seq"] for event in ann.events()] == [1, 2, 3]


def test_a_move_that_only_the_old_position_refuses_is_made(here, other_api):
    ann, bob = at_play(here)
    seq = ann.through(other_api).move("play", card="KH")["game"]["seq"]
    assert bob.move("play", card="TD", seen=seq)["game"]["count"] == 20


def test_a_move_that_only_the_old_position_allows_is_refused(here, other_api):
    ann, _ = at_play(here)
    ann.through(other_api).move("play", card="KH")
    assert problem(ann.send("play", card="4H")) == (409, "not_your_turn")
    assert ann.view()["pile"] == ["KH"]


def test_a_key_is_not_used_twice_though_the_position_is_the_latest(here):
    ann, bob = at_play(here)
    ann.move("play", "once", card="KH")
    bob.move("play", card="TD")
    assert problem(ann.send("play", "once", card="4H")) == (422, "idempotency_key_reused")


def test_a_game_that_ended_elsewhere_can_be_rematched(here, other_api):
    ann, bob = at_play(here)
    bob.through(other_api).move("resign")
    following = ann.move("rematch")["game"]
    assert ann.view()["rematch_id"] == following["id"]


def test_a_game_that_is_gone_is_not_brought_back(here, shared_redis):
    ann, _ = at_play(here)
    shared_redis.client.delete(*keys.game(ann.game_id))
    assert problem(ann.send("play", card="KH")) == (404, "game_not_found")


def test_a_game_that_went_back_and_on_to_the_same_revision_is_played_as_it_stands(
    here, other_api, shared_redis
):
    ann, bob = at_play(here)
    redis, names = shared_redis.client, keys.game(ann.game_id)[:2]
    backup = {name: redis.dump(name) for name in names}
    ann.move("play", card="KH")
    for name, dumped in backup.items():
        redis.restore(name, 60_000, dumped, replace=True)
    ann.through(other_api).move("play", card="4H")
    assert bob.move("play", card="TD")["game"]["pile"] == ["4H", "TD"]
