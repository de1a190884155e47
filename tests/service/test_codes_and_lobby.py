"""Join codes, the limit on guessing them, and the list of public games."""

from functools import partial
from itertools import permutations
from uuid import uuid4

import httpx
import pytest

from muggins_service.model import codes
from muggins_service.settings import Settings
from muggins_service.store import keys
from muggins_service.store.listings import Entry, Listing
from muggins_service.usecases.service import Service
from tests.support.api import at_once, invalid_fields, problem
from tests.support.doomed import dying_at
from tests.support.processes import wait_for

# A vowel is in no code, so this one is always wrong.
WRONG = {"code": "AAAA", "name": "Bob"}
RUDE = ["FCK", "FK", "SHT", "SLT", "SX", "WTF", "STF", "BTCH", "FGT", "HTLR", "JWS", "MF", "BLX"]


def lobby(api):
    return {game["id"]: game for page in api.pages("/v1/lobby") for game in page}


def test_no_code_has_a_vowel_a_letter_that_is_misheard_or_a_rude_word():
    assert not set(codes.LETTERS) & set("AEIOUYDNPV")
    every = set(filter(codes.is_polite, map("".join, permutations(codes.LETTERS, 4))))
    assert len(every) > 35_000
    assert [code for code in every if any(word in code for word in RUDE)] == []
    assert {codes.new_code() for _ in range(2000)} <= every


def test_a_code_in_use_is_not_given_to_another_game(api, local_client, monkeypatch):
    (ann,) = api.create("Ann", {})
    taken = ann.view()["code"]
    draws = iter([taken, "EEEE"])
    monkeypatch.setattr("muggins_service.usecases.creating.new_code", lambda: next(draws))
    created = local_client.post("/v1/games", json={"seats": [{"name": "Cy"}, {}]})
    assert created.json["game"]["code"] == "EEEE"
    assert api.join(taken, "Bob").game_id == ann.game_id


@pytest.mark.parametrize("open_seats", [1, 3])
def test_of_people_racing_on_two_instances_one_gets_each_seat(api, other_api, open_seats):
    for _ in range(3):
        (ann,) = api.create("Ann", *[{}] * open_seats, public=True)
        code = ann.view()["code"]
        answers = at_once(
            *(
                partial(each.send, "POST", "/v1/join", {"code": code, "name": f"Guest {number}"})
                for number, each in enumerate([api, other_api] * 4)
            )
        )
        seated = {
            answer.json()["game"]["you"]["seat"]: f"Guest {number}"
            for number, answer in enumerate(answers)
            if answer.is_success
        }
        refused = [problem(answer) for answer in answers if answer.is_error]
        assert refused == [(404, "code_not_found")] * (8 - open_seats)
        assert dict(enumerate(seat["name"] for seat in ann.view()["seats"])) == {0: "Ann", **seated}
        assert [event["type"] for event in ann.events()].count("joined") == open_seats
        assert ann.game_id not in lobby(api)


def test_wrong_codes_are_throttled_across_instances(start_redis, start_server):
    redis = start_redis()
    first, second = (start_server(redis_url=redis.url, rate_limits="on").api for _ in range(2))
    (ann,) = first.create("Ann", {}, {})
    right, key = {"code": ann.view()["code"], "name": "Bob"}, str(uuid4())
    token = first.post("/v1/join", right, key=key)["token"]

    for each in [first, second] * 10:
        assert problem(each.send("POST", "/v1/join", WRONG)) == (404, "code_not_found")
    for each, guess in ((first, {**right, "name": "Cy"}), (first, WRONG), (second, WRONG)):
        refused = each.send("POST", "/v1/join", guess)
        assert problem(refused) == (429, "rate_limited")
        assert 0 < int(refused.headers["Retry-After"]) <= 600
    assert ann.view()["phase"] == "joining"
    assert second.post("/v1/join", right, key=key)["token"] == token

    (counter,) = redis.client.keys(keys.rate("*wrong codes*"))
    assert 0 < redis.client.ttl(counter) <= 600
    redis.client.delete(counter)
    assert second.join(right["code"], "Cy").view()["you"]["seat"] == 2


def test_with_rate_limits_off_no_guess_is_throttled(api):
    assert {problem(api.send("POST", "/v1/join", WRONG))[0] for _ in range(25)} == {404}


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
    code, add = ann.view()["code"], Listing.add

    def add_late(listing, entry):
        api.join(code, "Cy")
        add(listing, entry)

    monkeypatch.setattr(Listing, "add", add_late)
    assert local_client.post("/v1/join", json={"code": code, "name": "Bob"}).status_code == 200
    assert ann.view()["code"] is None
    assert shared_redis.client.zscore(keys.LOBBY, ann.game_id) is None


def test_a_game_is_listed_though_its_worker_died_first(start_redis, start_server):
    command = dying_at("store.listings:Listing.add")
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


def test_games_of_the_same_millisecond_are_each_listed_once(shared_redis):
    listing = Service(Settings(redis_url=shared_redis.url)).store.listing(uuid4().hex)
    entries = [Entry(9, "a"), Entry(5, "e"), Entry(5, "d"), Entry(5, "c"), Entry(1, "f")]
    for entry in entries:
        listing.add(entry)
    for start, before in enumerate([None, *entries]):
        assert listing.latest(2, before) == entries[start : start + 2]


@pytest.mark.parametrize(
    "query", [{"limit": 0}, {"limit": 101}, {"cursor": "x"}, {"cursor": "é"}, {"cursor": "W10"}]
)
def test_a_bad_page_is_refused_by_name(api, query):
    assert invalid_fields(api.send("GET", "/v1/lobby", params=query)) == list(query)
