"""The house bots, as a client meets them."""

import pytest

from tests.support.api import play_until
from tests.support.deals import SETUP

LADDER = ["random", "novice", "club", "expert"]


def test_each_bot_is_measured_against_the_one_below_it(api):
    bots = api.get("/v1/bots")["bots"]
    assert [bot["calls_muggins"] for bot in bots] == [False, False, True, True]
    for below, bot in zip([None, *LADDER], bots, strict=False):
        for result in bot["strength"]:
            assert result["against"] == below
            assert result["win_rate"] - result["win_rate_error"] > 0.5


@pytest.mark.parametrize("bot", LADDER)
def test_a_bot_moves_inside_the_request_and_calls_muggins_if_it_says_so(api, bot):
    [ann] = api.create("Ann", {"bot": bot}, rules="classic", setup=SETUP)
    view = ann.move("discard", cards=["9C", "2D"])["game"]
    while view["phase"] != "count":
        assert view["waiting_on"] == [0]
        view = ann.step(view)["game"]
    events = ann.move("done")["events"]
    taken = [each["points"] for each in events if each.get("source") == "muggins"]
    assert taken == ([8] if bot in ("club", "expert") else [])


@pytest.mark.parametrize("bots", [["expert"], ["club", "expert"], LADDER[1:]])
def test_a_game_against_the_strong_bots_is_played_to_the_end(api, bots):
    seats = [{"bot": bot} for bot in bots]
    players = api.create("Ann", *seats, rules={"preset": "family", "target": 61})
    assert max(play_until(players)["result"]["scores"]) == 61
