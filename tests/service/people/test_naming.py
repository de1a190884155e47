"""Which names can be registered, and changing one."""

import pytest

from tests.support import tournaments
from tests.support.api import invalid_fields, ok, problem, unique
from tests.support.hosting import AccountStream, account, concede, keys_holding
from tests.support.limited import API_KEY
from tests.support.local import Local

TAKEN = (409, "name_taken")


def register(api, name, **more):
    return api.send("POST", "/v1/players", {"name": name, **more})


@pytest.mark.parametrize(
    "name", ["Expert", "expert 2", "ADMIN", "Deleted player", "\u0415xpert", "Adm\u0456n", "CIub"]
)
def test_the_houses_names_and_their_doubles_are_kept(api, name):
    assert problem(register(api, name)) == TAKEN
    ok(register(api, name, kind="visitor"))


@pytest.mark.parametrize(
    "double", ["AIice", "\u0391lice", "\u0430lic\u0435", "A1ice", "A\u200blice", "AL\u0406CE"]
)
def test_a_name_that_looks_like_a_registered_one_is_refused(api, double):
    api.register("Alice" + (suffix := unique("")))
    assert problem(register(api, double + suffix)) == TAKEN


def test_names_that_only_resemble_each_other_are_not_refused(api):
    suffix = unique("")
    for name in ("Zoe", "Zoë", "Eli", "Ell", "Ian", "Lan", "Аня", "李", "Expertise"):
        api.register(name + suffix)


def test_the_operator_refuses_whole_words_in_every_name(start_redis, monkeypatch):
    api = Local(start_redis(), monkeypatch, refused_words=("Twit", "oik")).api
    for name in ("twit", "Big TWIT", "t w i t", "tw\u0456t-2", "0IK"):
        assert invalid_fields(register(api, name)) == ["name"], name
        assert api.send("POST", "/v1/games", {"seats": [{"name": name}, {}]}).status_code == 422
    api.register("Twitchett")


def test_with_registration_closed_guests_and_visitors_play(start_redis, monkeypatch):
    api = Local(start_redis(), monkeypatch, registration=False, api_keys=(API_KEY,)).api
    assert api.get("/v1/service")["registration"] is False
    assert problem(register(api, "Ann")) == (403, "forbidden")
    visitor = account(api, "Ann", "visitor")
    assert problem(visitor.send("PATCH", "/v1/me", {"kind": "person"})) == (403, "forbidden")
    concede(api.create("Ann", "Bob", token=visitor.key))
    api.with_headers({"X-Api-Key": API_KEY}).register("Ann")


def test_a_new_name_shows_everywhere_and_frees_the_old(local):
    api, ann, bob = local.api, account(local.api, "Zenobia"), account(local.api, "Bob")
    concede(ended := ann.challenge(bob, rated=True))
    in_play, _ = ann.challenge(bob)
    (organiser, _) = tournaments.create(api, ann.name, open=True, token=ann.key)
    organiser.view()
    ok(bob.send("PATCH", "/v1/me", {"blocked": [ann.name]}))
    assert problem(ann.send("PATCH", "/v1/me", {"name": bob.name.upper()})) == TAKEN
    assert ok(ann.send("PATCH", "/v1/me", {"name": "Zee"}))["name"] == "Zee"
    local.let_pass(3)
    assert [game.view()["seats"][0]["name"] for game in (ended[1], in_play)] == ["Zee", "Zee"]
    assert bob.get("/v1/history")["items"][0]["names"][0] == "Zee"
    assert organiser.view()["entrants"][0]["name"] == "Zee"
    assert bob.get("/v1/me")["blocked"] == ["Zee"]
    assert bob.games(name="Zee") == [in_play.game_id, ended[0].game_id]
    assert api.get("/v1/players/zee")["wins"] == 1
    api.register(ann.name)
    assert api.get("/v1/records", name=ann.name, verified=True)["wins"] == 0


def test_an_erasure_after_a_rename_leaves_neither_name(local):
    ann = account(local.api, "Zenobia")
    ann.host("Bob")
    ok(ann.send("PATCH", "/v1/me", {"name": "Xanthippe"}))
    ok(ann.send("DELETE", "/v1/me"))
    local.let_pass(3)
    assert keys_holding(local.redis, "Zenobia") == keys_holding(local.redis, "Xanthippe") == []


def test_a_visitor_is_not_listed_invited_or_rated_until_it_registers(api, shared_server):
    name, bob = unique("Ann"), account(api, "Bob")
    ann = account(api.away, name, "visitor")
    concede([game := ann.host({}), bob.join(game)])

    def lines():
        return api.get("/v1/standings", name=name, verified=True)["items"]

    with AccountStream(api, ann.key):
        for online in ({}, {"online": True}):
            assert api.get("/v1/players", name=name, **online)["items"] == lines() == []
    assert problem(api.send("GET", f"/v1/players/{name}")) == (404, "player_not_found")
    invitation = {"seats": [{"name": bob.name}, {"invite": name}]}
    assert invalid_fields(bob.send("POST", "/v1/games", invitation)) == ["seats.1.invite"]
    rated = {"seats": [{"name": name}, {"bot": "novice"}], "rated": True}
    assert invalid_fields(ann.send("POST", "/v1/games", rated)) == ["seats.0.name"]
    joining = {"code": bob.host({}, rated=True).view()["code"], "name": name}
    assert problem(ann.send("POST", "/v1/join", joining)) == (403, "forbidden")

    kept = ok(ann.send("PATCH", "/v1/me", {"kind": "person", "password": "one for his nob, then"}))
    assert (kept["kind"], kept["has_password"], len(kept["recovery_code"])) == ("person", True, 29)
    assert [(line["wins"], line["verified"]) for line in lines()] == [(1, True)]
    ok(ann.send("POST", "/v1/games", rated))


def test_a_visitor_is_in_the_public_standings_only_once_it_registers(local):
    ann = account(local.api, "Ann", "visitor")
    concede(local.api.create("Ann", "Bob", token=ann.key), loser=0)
    assert local.api.get("/v1/standings")["items"] == []
    ok(ann.send("PATCH", "/v1/me", {"kind": "person"}))
    assert [line["name"] for line in local.api.get("/v1/standings")["items"]] == ["Ann"]


def test_a_visitor_is_seated_in_a_rematch_as_a_guest_is(api):
    ann, bob = (account(api.away, name, "visitor") for name in ("Ann", "Bob"))
    game = ann.host({})
    bob.join(game)
    for _ in range(3):
        game.move("resign")
        view = game.move("rematch")["game"]
        game = game.in_game(view["id"])
        assert view["phase"] == "discard"


def test_a_profile_has_each_rating_over_time(api):
    name = unique("/A/B")
    key, bob = api.register(name), account(api, "Bob")
    ann, values = bob._replace(name=name, key=key), []
    for loser in (0, 1, 1):
        concede(ann.challenge(bob, rated=True), loser)
        values.append(ann.get("/v1/me")["rating"]["value"])
    concede(ann.challenge(bob))
    profile = api.get(f"/v1/players/{name}")
    assert [profile[each] for each in ("games", "wins", "losses")] == [3, 2, 1]
    (rating,) = profile["ratings"]
    assert [point["value"] for point in rating["history"]] == values
