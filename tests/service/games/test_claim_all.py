"""`done` with `claim_all`: one count made by the service."""

import pytest

from tests.support.api import invalid_fields, play_until, problem
from tests.support.deals import at_count


def pegged(update):
    return [(e["seat"], e["source"], e["points"]) for e in update["events"] if "score" in e]


@pytest.mark.parametrize("by_hand", [[], [["5C", "KH"]]])
def test_it_pegs_the_whole_hand_and_leaves_nothing_for_muggins(api, by_hand):
    ann, _ = at_count(api)
    for cards in by_hand:
        ann.move("claim", cards=cards)
    update = ann.move("done", claim_all=True)
    assert pegged(update) == [(0, "hand", 8)]
    assert (update["game"]["phase"], update["game"]["waiting_on"]) == ("count", [1])


def test_it_is_for_one_count_and_the_crib_is_still_the_seats_own_to_count(api):
    ann, bob = at_count(api, muggins=False)
    ann.move("done")
    update = bob.move("done", claim_all=True)
    game = update["game"]
    assert pegged(update) == [(1, "hand", 12)]
    assert (game["show"]["source"], game["you"]["auto"]["count"]) == ("crib", False)


def test_in_a_muggins_turn_it_takes_what_the_counter_missed(api):
    ann, bob = at_count(api)
    ann.move("claim", cards=["5C", "KH"])
    assert pegged(ann.move("done", claim_all=False)) == [(0, "hand", 2)]
    assert pegged(bob.move("done", claim_all=True)) == [(1, "muggins", 6)]


def test_a_batch_item_takes_it(api):
    ann, _ = at_count(api)
    item = {"game_id": ann.game_id, "token": ann.token, "action": "done", "claim_all": True}
    (result,) = api.post("/v1/batch", {"items": [item | {"card": None}]})["results"]
    assert pegged(result["update"]) == [(0, "hand", 8)]


def test_it_is_refused_where_automatic_counting_is_off(api):
    players = api.create("Ann", "Bob", rules="classic", allow={"auto_count": False})
    view = play_until(players, lambda view: view["phase"] == "count")
    counter = players[view["waiting_on"][0]]
    assert problem(counter.send("done", claim_all=True)) == (403, "not_allowed")
    item = {"game_id": counter.game_id, "token": counter.token, "action": "done", "claim_all": True}
    (result,) = api.post("/v1/batch", {"items": [item]})["results"]
    assert (result["problem"]["code"], counter.view()["seq"]) == ("not_allowed", view["seq"])
    assert counter.move("done", claim_all=False)["events"]


def test_it_is_true_or_false_and_in_turn(api):
    ann, bob = at_count(api)
    assert invalid_fields(ann.send("done", claim_all="yes")) == ["claim_all"]
    assert problem(bob.send("done", claim_all=True)) == (409, "not_your_turn")
