"""A game as text, its analysis, and all of someone's games in one file."""

import pytest

from muggins_engine import commitment, read_transcript, read_transcripts
from muggins_service.results import downloads
from tests.support.api import Player, invalid_fields, ok, play_until, problem, unique
from tests.support.hosting import account, concede


def download(sender, **query):
    answer = sender.send("GET", "/v1/history.txt", params=query)
    assert answer.status_code == 200, answer.text
    return list(read_transcripts(answer.text.splitlines()))


def ids_in(sender, **query):
    return [each.headers.get("game") for each in download(sender, **query)]


def test_a_finished_game_is_text_that_is_analysed_as_the_game_is(api):
    (ann,) = api.create("Ann, Jr.", {"bot": "club"}, rules={"target": 61})
    assert problem(ann.request("GET", "transcript.txt")) == (409, "game_not_finished")
    play_until([ann])
    text, game = Player(api, ann.game_id, None).request("GET", "transcript.txt").text, ann.view()
    read = read_transcript(text)
    assert (read.names[0], list(read.ending.scores)) == ("Ann, Jr.", game["result"]["scores"])
    assert commitment(read.headers["seed"]) == read.headers["commitment"] == game["commitment"]
    posted, own = api.post("/v1/analysis", {"transcript": text}), api.get(f"{ann.path}/analysis")
    assert [x["explanation"] for x in posted["seats"]] == [x["explanation"] for x in own["seats"]]
    assert posted["notes"] == []


def test_a_game_that_never_began_has_a_transcript(api):
    (ann,) = api.create("Ann", {})
    ann.move("resign")
    text = ann.request("GET", "transcript.txt").text
    assert read_transcript(text).ending.reason == "abandoned"
    assert len(api.post("/v1/analysis", {"transcript": text})["seats"]) == 2


def test_an_impossible_line_is_refused_by_its_number(api):
    refused = api.send("POST", "/v1/analysis", {"transcript": "Deal 1: A deals\nA: 5H 5H"})
    assert invalid_fields(refused) == ["transcript"]
    assert "line 2: 5H is there twice" in refused.json()["detail"]


def test_a_player_gets_all_their_games_and_others_get_the_public_ones(local, monkeypatch):
    monkeypatch.setattr(downloads, "_AT_A_TIME", 2)
    ann, bob, cy = (account(local.api, name) for name in ("Ann", "Bob", "Cy"))
    games = []
    for number in range(5):
        local.stay_down(1)
        host = ann.host({}, public=number == 1)
        games.insert(0, concede([host, bob.join(host)])["id"])
    assert ids_in(ann) == ids_in(bob, name=ann.name, verified=True) == games
    for other in (cy, local.api, local.api.away):
        assert ids_in(other, name=ann.name, verified=True) == [games[3]]
    ok(ann.send("DELETE", "/v1/me"))
    assert [ann.name in each.names for each in download(bob)] == [False] * 5


def test_whoever_runs_a_club_gets_all_its_games_and_a_member_their_own(api):
    api = api.away
    ann, bob, club = account(api, "Ann"), account(api, "Bob"), unique("Pub")
    host = ann.host({}, club=club)
    own = concede([host, bob.join(host)])
    concede(api.create(ann.name, "Di", token=ann.key, club=club))
    entered = {"club": club, "names": ["Ed", "Flo"], "scores": [121, 98]}
    ok(ann.send("POST", "/v1/results", entered))
    assert {x.names for x in download(ann, club=club)} == {(ann.name, "Di"), (ann.name, bob.name)}
    assert ids_in(bob, club=own["club_id"]) == [own["id"]]


@pytest.mark.parametrize("whose", ["home", "account", "app"])
def test_a_guests_games_go_only_to_their_owner(api, whose):
    kind = "app" if whose == "app" else "person"
    owner = api if whose == "home" else account(api.away, "Ann", kind)
    name = unique("Cy")
    host = owner.name if whose == "account" else "Di"
    concede(getattr(owner, "api", api).create(host, name, token=getattr(owner, "key", None)))
    assert [each.names for each in download(owner, name=name)] == [(host, name)]
    assert download(account(api.away, "Bob"), name=name) == []
