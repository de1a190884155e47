"""What one caller can make a game, or an answer, grow to."""

import json
import socket
from itertools import count

import pytest
from msgspec import msgpack

from muggins_engine import rank_of, shuffled_deck
from muggins_service.common.times import DAY
from muggins_service.games.limits import MAX_EVENTS, MAX_SEAT_CHANGES, UNSENT_EVENTS
from tests.support import keys
from tests.support.api import first_offer, play_until, problem
from tests.support.deals import HANDS, at_discard
from tests.support.processes import wait_for

AT_ITS_LIMIT = (409, "limit_reached")


def item(player, action, **fields):
    return {"game_id": player.game_id, "token": player.token, "action": action, **fields}


def ties(players, seed):
    """Cuts for deal that tie for ever."""
    for round_number in count(1):
        deck = shuffled_deck(seed, "", f"cut-{round_number}")
        match = [rank_of(card) for card in deck[1:]].index(rank_of(deck[0]))
        yield item(players[0], "cut", position=0)
        yield item(players[1], "cut", position=match)


@pytest.fixture(scope="module")
def longest(with_limits):
    api = with_limits.operator
    players = api.create("Ann", "Bob", rules="classic", setup={"seed": "ties"})
    cuts = ties(players, "ties")
    for _ in range(MAX_EVENTS // 200):
        api.http.post("/v1/batch", json={"items": [next(cuts) for _ in range(200)]})
    assert players[0].view()["seq"] == MAX_EVENTS
    return players


def test_a_batch_reads_only_so_many_events_and_still_does_the_rest(with_limits, longest):
    fits = UNSENT_EVENTS.most // longest[0].view()["seq"]
    (other,) = with_limits.operator.create("Cy", {"bot": "random"})
    items = [item(longest[0], "events")] * 199 + [item(other, "resign")]
    # Not through the spec's check, which takes long over so many events.
    answer = with_limits.operator.http.post("/v1/batch", json={"items": items})
    statuses = [each["status"] for each in answer.json()["results"]]
    assert statuses == [200] * fits + [413] * (199 - fits) + [200]
    assert len(answer.content) < 32 * 2**20


def test_events_that_an_address_leaves_unread_count_until_it_hangs_up(with_limits, longest):
    hoarder, path = with_limits.newcomer(), f"{longest[0].path}/events"
    body = json.dumps({"items": [item(longest[0], "events")] * 30})
    head = f"POST /v1/batch HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: {hoarder.address}\r\n"
    with socket.create_connection(("127.0.0.1", hoarder.http.base_url.port), 30) as unread:
        unread.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        assert unread.recv(12) == b"HTTP/1.1 200"
        assert problem(hoarder.send("GET", path)) == (429, "rate_limited")
        assert longest[0].through(hoarder).events(after=MAX_EVENTS - 10)
        assert with_limits.newcomer().http.get(path).is_success
    wait_for(lambda: hoarder.http.get(path).is_success)


def test_a_game_at_its_longest_can_only_be_resigned(longest):
    ann, bob = longest
    assert problem(ann.send("cut")) == problem(bob.send("cut")) == AT_ITS_LIMIT
    assert ann.move("resign")["game"]["phase"] == "finished"


def test_two_hundred_games_of_four_who_count_by_hand_fit_in_a_batch(with_limits):
    api = with_limits.newcomer()
    everything = {"cut": True, "go": True, "count": True}
    seats = [{"name": "Ann", "auto": everything}, *[{"bot": "novice"}] * 3]
    (ann,) = api.create(*seats, rules={"preset": "classic", "target": 121}, setup={"seed": "a"})
    play_until([ann])
    results = api.http.post("/v1/batch", json={"items": [item(ann, "events")] * 200}).json()
    assert {each["status"] for each in results["results"]} == {200}


def test_a_seats_switches_can_be_set_only_so_often(api, shared_redis):
    ann, bob = at_discard(api)
    for number in range(MAX_SEAT_CHANGES + 20):
        ann.move("seat", f"fresh {number}", auto={"go": False})
    assert shared_redis.client.hlen(keys.game(ann.game_id).receipts) == MAX_SEAT_CHANGES
    assert problem(ann.send("seat", auto={"go": True})) == AT_ITS_LIMIT
    assert bob.move("seat", auto={"go": True})["game"]["you"]["auto"]["go"]
    assert ann.step()["events"]


def test_setting_switches_as_they_are_writes_nothing(api, shared_redis):
    ann, _ = at_discard(api)
    before = shared_redis.client.hgetall(keys.game(ann.game_id).game)
    assert ann.move("seat", auto={"go": False}) == {"game": ann.view(), "events": []}
    assert shared_redis.client.hgetall(keys.game(ann.game_id).game) == before


def a_day_passes(redis, names):
    stored = redis.hget(names.game, "table")
    table = msgpack.decode(stored[1:])
    table["created_at"] -= DAY
    redis.hset(names.game, "table", stored[:1] + msgpack.encode(table))


def test_old_receipts_are_kept_for_a_day_and_then_let_go_while_the_game_goes_on(api, shared_redis):
    ann, bob = at_discard(api)
    redis, names = shared_redis.client, keys.game(ann.game_id)

    first = ann.move("discard", "first", cards=HANDS[0][4:])
    a_day_passes(redis, names)
    bob.move("discard", "second", cards=HANDS[1][4:])
    assert ann.move("discard", "first", cards=HANDS[0][4:])["events"] == first["events"]
    redis.expire(names.old_receipts, 100)
    ann.move("cut", "third")
    assert 0 < redis.ttl(names.old_receipts) <= 100
    a_day_passes(redis, names)
    ann.move("play", "fourth", card="KH")
    assert (redis.hlen(names.old_receipts), redis.hlen(names.receipts)) == (2, 1)


def test_every_move_of_a_game_can_be_repeated_at_its_end(api):
    (ann,) = api.create("Ann", {"bot": "random"})
    made, view = [], ann.view()
    while not view["result"]:
        action, body = first_offer(view)
        update = ann.move(action, str(len(made)), **body)
        made.append((action, body, update["events"]))
        view = update["game"]
    for number, (action, body, events) in enumerate(made):
        assert ann.move(action, str(number), **body)["events"] == events


def test_a_game_stored_before_it_counted_its_days_keeps_its_receipts(api, shared_redis):
    ann, bob = at_discard(api)
    redis, names = shared_redis.client, keys.game(ann.game_id)
    first = ann.move("discard", "first", cards=HANDS[0][4:])
    redis.hdel(names.game, "day")
    a_day_passes(redis, names)
    bob.move("discard", "second", cards=HANDS[1][4:])
    a_day_passes(redis, names)
    ann.move("cut", "third")
    assert ann.move("discard", "first", cards=HANDS[0][4:])["events"] == first["events"]
