"""The lobby's filters, games to watch, and hosts who have gone."""

import pytest

from tests.support.api import play_until, problem
from tests.support.hosting import account
from tests.support.local import Local


def listed(api, path, **query):
    return [game["id"] for page in api.pages(path, limit=2, **query) for game in page]


def test_filters_narrow_the_lobby(local):
    api, ann = local.api, account(local.api, "Ann")
    rated = ann.host({}, public=True, rated=True, clock={"seconds": 60}).game_id
    family = api.create("Bob", {}, public=True, rules={"preset": "family"})[0].game_id
    three = api.create("Cy", {}, {"bot": "club"}, public=True, clock={"seconds": 600})[0].game_id
    for query, games in [
        ({"rated": True}, {rated}),
        ({"rated": False}, {family, three}),
        ({"preset": "family"}, {family}),
        ({"players": 3}, {three}),
        ({"bots": False}, {rated, family}),
        ({"max_seconds": 60}, {rated}),
        ({"min_rating": 1500, "max_rating": 1500}, {rated}),
        ({"min_rating": 1501}, set()),
        ({"max_rating": 1499}, set()),
    ]:
        assert set(listed(api, "/v1/lobby", **query)) == games, query


def test_games_in_play_are_listed_the_strongest_first_until_they_end(local):
    api, ann = local.api, account(local.api, "Ann")
    games = [ann.host({"bot": x}, public=True, rated=True) for x in ("novice", "expert", "club")]
    for _ in range(2):
        local.stay_down(1)
        games += api.create("Bob", {"bot": "expert"}, public=True)
    api.create("Bob", {}, public=True), api.create("Bob", {"bot": "expert"})
    assert listed(api, "/v1/games") == [games[n].game_id for n in (1, 2, 0, 4, 3)]
    assert {(x["you"], x["code"]) for x in api.get("/v1/games")["items"]} == {(None, None)}
    games[1].move("resign"), play_until(games[3:4])
    assert listed(api, "/v1/games") == [games[n].game_id for n in (2, 0, 4)]


def test_a_rated_game_is_in_the_lobby_while_its_host_is_there(local):
    host = account(local.api, "Ann").host({}, public=True, rated=True)
    casual = local.api.create("Bob", {}, public=True)[0]
    local.stay_down(91)
    assert listed(local.api, "/v1/lobby") == [casual.game_id]
    assert len(listed(local.api, "/v1/lobby", away=True)) == 2
    host.view()
    assert len(listed(local.api, "/v1/lobby")) == 2


@pytest.mark.parametrize("on_timeout", ["forfeit", "autoplay"])
@pytest.mark.parametrize("look", [None, "view", "list"])
def test_a_host_is_charged_only_once_they_have_been_shown_the_game(local, look, on_timeout):
    ann, bob = (account(local.api, name) for name in ("Ann", "Bob"))
    host = ann.host({}, public=True, rated=True, clock={"seconds": 1, "on_timeout": on_timeout})
    (stranger := bob.join(host)).step()
    local.api.get(host.path)
    if look:
        host.view() if look == "view" else ann.games()
    local.let_pass(1.6)
    result = stranger.view()["result"]
    if look:
        assert (result and result["reason"]) == ("timeout" if on_timeout == "forfeit" else None)
    else:
        assert (result["reason"], result["counted"]) == ("abandoned", False)
        assert ann.get("/v1/me")["rating"]["games"] == 0


def test_whoever_begins_the_game_has_seen_it(local):
    ann, bob = (account(local.api, name) for name in ("Ann", "Bob"))
    host = ann.host({}, public=True, rated=True, clock={"seconds": 1})
    bob.join(host), host.step()
    local.let_pass(1.6)
    assert host.view()["result"]["winner"] == 0


@pytest.mark.parametrize("how", ["resign", "leave", "erase"])
@pytest.mark.parametrize("has_looked", [False, True])
def test_a_host_who_takes_a_game_down_just_too_late_is_not_charged(local, how, has_looked):
    ann, bob = (account(local.api, name) for name in ("Ann", "Bob"))
    stranger = bob.join(host := ann.host({}, public=True, rated=True))
    if has_looked:
        host.view()
    ann.send("DELETE", "/v1/me") if how == "erase" else host.move(how)
    result = stranger.view()["result"]
    assert result["reason"] == ("resigned" if has_looked else "abandoned")
    assert result["counted"] is has_looked


def test_nobody_can_keep_on_coming_only_to_the_games_that_suit_them(start_redis, monkeypatch):
    api = Local(start_redis(), monkeypatch, rate_limits=True).api
    ann, bob = account(api, "Ann"), account(api, "Bob")
    for _ in range(5):
        bob.join(host := ann.host({}, public=True, rated=True))
        host.move("resign")
    offer = {"seats": [{"name": ann.name}, {}], "rated": True}
    for path, body in (("/v1/games", offer), ("/v1/seek", {"rated": True, "wait": 0})):
        refused = ann.send("POST", path, body)
        assert problem(refused) == (409, "limit_reached")
        assert "rated games have begun without you" in refused.text
    assert ann.host({}, public=True)
    assert bob.host({}, public=True, rated=True)


@pytest.mark.parametrize("has_looked", [False, True])
def test_the_same_holds_in_a_private_game_that_counts_from_the_deal(local, has_looked):
    (host,) = local.api.create("Ann", {}, rules={"concession": "scored"})
    local.api.join(host.view()["code"], "Bob")
    if has_looked:
        host.view()
    assert host.move("leave")["game"]["result"]["counted"] is has_looked
