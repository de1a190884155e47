"""`result.counted` agrees with the results."""

import pytest
from msgspec.structs import replace

from muggins_service.games.commit import Change, change_game
from tests.support.api import ok, play_past_discards, play_until, unique
from tests.support.hosting import account, concede


@pytest.mark.parametrize(
    ("others", "options", "is_played", "counted"),
    [
        (["Bob"], {}, True, True),
        (["Bob", "Cy"], {}, True, True),
        (["Bob"], {}, False, False),
        (["Bob"], {"rules": {"concession": "scored"}}, False, True),
        (["Bob"], {"recorded": False}, True, False),
        (["Bob"], {"setup": {}}, True, False),
        ([{}], {}, False, False),
    ],
)
def test_it_says_whether_the_game_is_in_the_history(api, others, options, is_played, counted):
    name = unique("Ann")
    players = api.create(name, *others, **options)
    if is_played:
        play_past_discards(players)
    assert players[0].move("resign")["game"]["result"]["counted"] is counted
    assert api.get(players[0].path)["result"]["counted"] is counted
    assert len(api.get("/v1/history", name=name)["items"]) == counted


def test_an_app_is_told_as_a_spectator_is(api):
    host, *guests = account(api, "Chat", "app").run("Ann", "Bob")
    concede(guests)
    assert host.view()["result"]["counted"] is True


def test_a_game_left_to_house_bots_counts_only_if_the_leaver_is_charged_with_it(api):
    for scores_a_loss, stand_in, other in ((True, "random", "club"), (False, "club", "random")):
        for _ in range(10):
            (ann,) = api.create("Ann", {"bot": other}, on_leave=stand_in, rules={"target": 61})
            play_until([ann], lambda view: view["phase"] == "play")
            result = ann.move("leave")["game"]["result"]
            assert result["counted"] is (result["winner"] == 1)
            if result["counted"] is scores_a_loss:
                break


@pytest.mark.parametrize(("others", "counted"), [(["Bob"], True), (["Bob", "Cy"], False)])
def test_a_game_of_the_first_release_counted_with_two_seats_whoever_is_erased(
    api, local_client, others, counted
):
    ann = account(api, "Ann")
    players = api.create(ann.name, *others, token=ann.key)
    concede(players)
    service, bob = local_client.application.extensions["muggins"], players[1]
    change_game(service, bob.game_id, lambda it: Change.of(replace(it.table, is_counted=None)))
    assert bob.view()["result"]["counted"] is counted
    ok(ann.send("DELETE", "/v1/me"))
    assert bob.view()["result"]["counted"] is counted
