"""Advice on positions as people write them."""

import pytest

from tests.support.api import invalid_fields


def written(advice):
    return sorted("".join(sorted(choice["written"])) for choice in advice["choices"])


def test_each_different_discard_of_ranks_is_listed_once(api):
    advice = api.post("/v1/advice/discard", {"hand": "5-5-5-J-x-x", "dealer": True})
    assert written(advice) == ["55", "5J", "5X", "JX", "XX"]
    assert {len(choice["cards"]) for choice in advice["choices"]} == {0}
    assert "Flushes and nobs are left out" in advice["note"]
    assert "taken as K-10" in advice["note"]


def test_a_card_with_a_suit_keeps_it(api):
    advice = api.post("/v1/advice/discard", {"hand": ["5c", "5", "5", "9", "9"], "dealer": False})
    assert written(advice) == ["5", "5C", "9"]


def test_whole_cards_in_a_string_get_the_answer_of_a_list(api):
    hand, known = ["7C", "8D"], {"scores": [105, 115]}
    known |= {"played": "TC 9D", "opponent_played": "6H 6S", "pile": ""}
    advice = api.post("/v1/advice/play", {"hand": "7c 8d (as)", **known})
    assert advice == api.post("/v1/advice/play", {"hand": hand, "starter": "AS", **known})
    assert sorted(choice["cards"] for choice in advice["choices"]) == [["7C"], ["8D"]]
    assert "note" not in advice


def test_the_play_misses_suits_only_at_a_known_score(api):
    body = {"hand": "5-5-9", "pile": "5 5", "played": "5", "opponent_played": "5"}
    advice = api.post("/v1/advice/play", body)
    assert (written(advice), "note" in advice) == (["5", "9"], False)
    advice = api.post("/v1/advice/play", body | {"scores": [90, 90], "starter": "x"})
    assert "Flushes and nobs are left out" in advice["note"]


@pytest.mark.parametrize(
    ("body", "field", "message"),
    [
        ({"hand": "5559", "pile": "5", "starter": "5"}, "starter", "5 cards of rank 5"),
        ({"hand": "555", "pile": "5 5"}, "pile", "5 cards of rank 5"),
        ({"hand": "A234 (5)", "pile": "", "starter": "6"}, "starter", "in brackets"),
        ({"hand": "A234", "pile": "9", "played": "", "opponent_played": "8"}, "pile", "follow"),
        ({"hand": "A2345", "pile": ""}, "hand", "1 to 4 cards, not 5"),
    ],
)
def test_an_impossible_play_names_its_cause(api, body, field, message):
    refused = api.send("POST", "/v1/advice/play", body)
    assert invalid_fields(refused) == [field]
    assert message in refused.json()["detail"]


def test_a_move_in_a_game_still_needs_whole_cards(api):
    ann, _ = api.create("Ann", "Bob")
    refused = api.send("POST", f"{ann.path}/discard", {"cards": ["5", "x"]}, token=ann.token)
    assert invalid_fields(refused) == ["cards.0", "cards.1"]
