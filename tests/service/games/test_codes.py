"""Join codes, and the limit on guessing them."""

from functools import partial
from itertools import permutations
from uuid import uuid4

import pytest

from muggins_service.games import codes
from tests.support import keys
from tests.support.api import at_once, problem

# A vowel is in no code, so this one is always wrong.
WRONG = {"code": "AAAA", "name": "Bob"}
RUDE = ["FCK", "FK", "SHT", "SLT", "SX", "WTF", "STF", "BTCH", "FGT", "HTLR", "JWS", "MF", "BLX"]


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
    monkeypatch.setattr("muggins_service.games.start.new_code", lambda length: next(draws))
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
        assert ann.game_id not in str(api.pages("/v1/lobby"))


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
