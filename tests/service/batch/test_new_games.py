from uuid import uuid4

from tests.support.api import Player, invalid_fields, problem
from tests.support.hosting import account

GAME = {"seats": [{"name": "Ann"}, {"bot": "novice"}], "setup": {"seed": "s"}}


def create(api, *items, **options):
    return api.post("/v1/batch/games", {"items": items}, **options)["results"]


def ids(results):
    return [(each["created"]["game"]["id"], each["created"]["tokens"]) for each in results]


def test_each_item_is_answered_as_on_its_own_route_and_a_bad_one_spoils_no_other(api):
    wrong = {"seats": [{"name": "Ann"}, {"bot": "pub"}]}
    whole, refused, odd, bare = create(api, GAME, wrong, 7, GAME | {"omit": "events"})
    single = api.post("/v1/games", GAME)
    assert (whole["status"], whole["created"]["game"]["you"]) == (201, single["game"]["you"])
    assert [each["say"] for each in whole["created"]["events"]] == [
        x["say"] for x in single["events"]
    ]
    assert refused == {"status": 422, "problem": api.send("POST", "/v1/games", wrong).json()}
    assert (odd["status"], bare["created"]["events"]) == (422, [])
    for game_id, tokens in ids([whole, bare]):
        assert Player(api, game_id, tokens[0]).step()["events"]
    assert invalid_fields(api.send("POST", "/v1/batch/games", {"items": [GAME] * 201})) == ["items"]


def test_a_repeat_gives_the_same_games_by_the_requests_key_or_each_items(api):
    key = str(uuid4())
    first = ids(create(api, GAME, GAME, key=key))
    assert first == ids(create(api, GAME, GAME, key=key))
    assert first[0] != first[1]
    single = api.post("/v1/games", GAME, key=(own := str(uuid4())))
    assert ids(create(api, GAME | {"idempotency_key": own})) == ids([{"created": single}])
    assert create(api, GAME | {"idempotency_key": "short"})[0]["status"] == 422


def test_an_apps_games_are_its_own_and_a_wrong_key_is_refused(api):
    app = account(api, "Chat", "app")
    made = create(api, {"seats": [{"name": "Ann"}, {"name": "Bob"}], "tag": "t"}, token=app.key)
    listed = api.get("/v1/me/games", token=app.key, tag="t")["items"]
    assert [each["id"] for each in listed] == [made[0]["created"]["game"]["id"]]
    refusal = api.send("POST", "/v1/batch/games", {"items": [GAME]}, token=app.key + "x")
    assert problem(refusal) == (401, "unauthorized")


def test_each_item_counts_against_the_limit_on_new_games(with_limits):
    results = create(with_limits.newcomer(), *[GAME | {"omit": "events"}] * 130)
    statuses = [each["status"] for each in results]
    assert (statuses.count(201), statuses.count(429)) == (120, 10)
