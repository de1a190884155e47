from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from random import randrange
from uuid import uuid4

import pytest

from muggins_service.common.problems import Problem
from muggins_service.database.tables import ratings
from muggins_service.games.reading import read_game
from muggins_service.games.removal import remove_from_redis
from muggins_service.games.store.games import GameStore
from muggins_service.people.callers import Caller
from muggins_service.seeks import seeking
from tests.support.api import Player, at_once, invalid_fields, ok, problem
from tests.support.hosting import account, concede
from tests.support.processes import wait_for

_clocks = count(randrange(1000, 1_000_000))


@pytest.fixture
def terms():
    """With a clock of its own, so that no other test's seekers are in its pool."""
    return {"clock": {"seconds": next(_clocks)}}


def seek(who, key=None, **body):
    """The answer, or None if nobody came."""
    answer = who.send("POST", "/v1/seek", {"wait": 0, **body}, key=key)
    assert answer.is_success, answer.text
    return answer.json() if answer.status_code == 201 else None


def names_in(found):
    return [seat["name"] for seat in found["game"]["seats"]]


def test_twenty_at_once_on_two_workers_make_exactly_ten_games(api, other_api, terms):
    people = [account((api, other_api)[number % 2], "P") for number in range(20)]
    found = at_once(*(partial(seek, each, wait=60, rated=True, **terms) for each in people))
    assert sorted(Counter(each["game"]["id"] for each in found).values()) == [2] * 10
    for person, answer in zip(people, found, strict=True):
        view = Player(api, answer["game"]["id"], answer["token"]).view()
        assert view["seats"][view["you"]["seat"]]["name"] == person.name
        assert (view["phase"], view["rated"], person.games()) == ("discard", True, [view["id"]])


def test_one_who_is_paired_between_requests_gets_the_game_and_so_does_a_repeat(local):
    ann, bob, key = account(local.api, "Ann"), account(local.api, "Bob", "visitor"), uuid4().hex
    assert seek(ann) is seek(ann) is None
    game = seek(bob)["game"]
    assert (game["public"], game["clock"]["seconds"]) == (True, 120)
    first, again = seek(ann, key), seek(ann, key)
    assert (first["game"]["id"], first["events"][0]["seq"], first) == (game["id"], 1, again)
    assert seek(ann) is None


def test_only_those_who_want_the_same_game_and_may_meet_are_paired(local):
    ann, blocked, bob = (account(local.api, name) for name in ("Ann", "Cy", "Bob"))
    ok(ann.send("PATCH", "/v1/me", {"blocked": [blocked.name]}))
    seek(ann, public=False)
    for who, asked in [
        (bob, {"rated": True}),
        (bob, {"rules": {"target": 61}}),
        (bob, {"clock": {"seconds": 30}}),
        (bob, {"min_rating": 1501}),
        (blocked, {}),
        (account(local.api, "Bot", "bot"), {}),
        (account(local.api, ann.name, "visitor"), {}),
    ]:
        assert seek(who, **asked) is None
        ok(who.send("DELETE", "/v1/seek"))
    found = seek(bob, rules={"preset": "standard"}, clock={"seconds": 120})
    assert (names_in(found), found["game"]["public"]) == ([ann.name, bob.name], False)
    assert local.api.get("/v1/games")["items"] == []


def test_bots_meet_each_other_and_a_person_who_asks(local):
    one, two, three = (account(local.api, "Bot", "bot") for _ in range(3))
    seek(one)
    assert names_in(seek(two)) == [one.name, two.name]
    seek(three)
    assert names_in(seek(account(local.api, "Ann"), bots=True))[0] == three.name


def test_the_range_widens_while_both_keep_asking(local):
    ann, bob = (account(local.api, name) for name in ("Ann", "Bob"))
    concede(ann.challenge(bob, rated=True))
    is_first = ratings.c.wins == 1
    raised = ratings.update().where(is_first).values(value=1678 * 10**6)
    local.service.database.write(lambda db: db.execute(raised).rowcount)
    for _ in range(3):
        assert seek(ann) is seek(bob) is None
        local.stay_down(4)
    assert names_in(seek(ann)) == [bob.name, ann.name]


def test_a_waiting_request_is_paired_when_the_range_has_widened(api, terms):
    ann, bob = (account(api, name) for name in ("Ann", "Bob"))
    while bob.get("/v1/me")["rating"]["value"] > 1395:
        concede(account(api, "Other").challenge(bob, rated=True))
    one, other = at_once(*(partial(seek, each, wait=60, **terms) for each in (ann, bob)))
    assert one["game"]["id"] == other["game"]["id"]


def test_a_seek_ends_five_seconds_after_its_last_request(local):
    ann, bob = (account(local.api, name) for name in ("Ann", "Bob"))
    seek(ann)
    local.stay_down(5.1)
    assert seek(bob) is None


@pytest.mark.parametrize("how", ["cancels", "asks for another game", "is gone"])
def test_a_game_that_one_of_the_pair_never_saw_costs_nobody_anything(local, how):
    ann, bob = (account(local.api, name) for name in ("Ann", "Bob"))
    seek(ann, rated=True, clock={"seconds": 2})
    found = seek(bob, rated=True, clock={"seconds": 2})
    (game := Player(local.api, found["game"]["id"], found["token"])).step()
    if how == "cancels":
        ok(ann.send("DELETE", "/v1/seek"))
    elif how == "is gone":
        local.let_pass(3)
    else:
        assert seek(ann) is None
    assert [game.view()["result"][x] for x in ("reason", "by")] == ["abandoned", [0]]
    assert local.api.get("/v1/leaderboard")["items"] == []


def test_a_seek_that_cannot_be_met_is_refused(api):
    visitor, ann = account(api, "Vic", "visitor"), account(api, "Ann")
    assert problem(visitor.send("POST", "/v1/seek", {"rated": True})) == (403, "forbidden")
    for body, field in [
        ({"min_rating": 1600, "max_rating": 1400}, "max_rating"),
        ({"rated": True, "rules": {"target": 61}}, "rules.target"),
        ({"clock": {"join_seconds": 5}}, "clock"),
    ]:
        assert invalid_fields(ann.send("POST", "/v1/seek", body)) == [field]


def test_a_seek_that_is_refused_is_not_paired(local, monkeypatch):
    def refuse(*_):
        raise Problem.unavailable("Full")

    ann, bob = account(local.api, "Ann"), account(local.api, "Bob")
    monkeypatch.setattr(seeking, "check_room", refuse)
    assert ann.send("POST", "/v1/seek", {"wait": 60}).status_code == 503
    assert seek(bob) is None


@pytest.mark.parametrize("since", ["moved in", "archived", "deleted"])
def test_a_game_that_was_found_some_other_way_is_not_the_answer_to_the_next_seek(local, since):
    ann, bob = account(local.api, "Ann"), account(local.api, "Bob")
    seek(ann)
    game_id = seek(bob)["game"]["id"]
    own, other = (Player(local.api, game_id, each.key) for each in (ann, bob))
    if since == "moved in":
        ticket = ok(ann.send("GET", f"{own.path}/ticket"))["ticket"]
        assert read_game(local.service, game_id, Caller(ticket=ticket)).viewer == 0
        own.step()
    elif since == "archived":
        concede([own, other])
        assert remove_from_redis(local.service, local.service.store(GameStore).load(game_id))
    else:
        own.move("resign")
        assert ann.send("DELETE", own.path).status_code == 204
    assert seek(ann) is None


@pytest.mark.parametrize("method", ["POST", "DELETE"])
def test_a_waiting_request_is_told_that_its_seek_has_ended(api, terms, method):
    ann = account(api, "Ann")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(ann.send, "POST", "/v1/seek", {"wait": 30, **terms})
        body = {"wait": 0, **terms} if method == "POST" else None
        wait_for(lambda: ann.send(method, "/v1/seek", body) and waiting.done())
    assert problem(waiting.result()) == (409, "seek_ended")


def test_a_seeker_who_has_been_given_the_game_is_charged_on_any_worker(api, other_api, terms):
    ann, bob = account(other_api, "Ann"), account(api, "Bob")
    seek(ann, **terms), seek(bob, **terms)
    found = seek(ann, **terms)
    resigned = Player(api, found["game"]["id"], found["token"]).move("resign")
    assert resigned["game"]["result"]["reason"] == "resigned"
