import pytest

from tests.support.api import invalid_fields

HEARTS = ["2H", "4H", "8H", "QH"]


def test_the_best_hand_scores_29(api):
    scored = api.post("/v1/score/hand", {"cards": ["5h", "5♦", "5C", "JS"], "starter": "5S"})
    kinds = [each["kind"] for each in scored["combinations"]]
    assert kinds == ["fifteen"] * 8 + ["pair"] * 6 + ["nobs"]
    assert scored["points"] == sum(each["points"] for each in scored["combinations"]) == 29


@pytest.mark.parametrize(
    "body",
    [
        {"cards": "5-5-J-Q (K)"},
        {"cards": "55jqk"},
        {"cards": "5 5 J Q", "starter": "k"},
        {"cards": ["5", "5", "J", "Q"], "starter": "K"},
        {"cards": ["5", "5", "J", "Q", "K"]},
    ],
)
def test_ranks_alone_are_scored_and_no_suit_is_made_up(api, body):
    scored = api.post("/v1/score/hand", body)
    run = {"kind": "run", "cards": [], "written": ["J", "Q", "K"], "points": 3}
    assert (scored["points"], scored["combinations"][-1]) == (17, run)
    assert "Flushes and nobs are left out" in scored["note"]


def test_whole_cards_in_a_string_get_the_answer_of_a_list(api):
    scored = api.post("/v1/score/hand", {"cards": "2H-4H-8H-QH (KS)"})
    assert scored == api.post("/v1/score/hand", {"cards": HEARTS, "starter": "KS"})
    assert scored["combinations"] == [{"kind": "flush", "cards": HEARTS, "points": 4}]
    assert set(scored) == {"points", "combinations", "say"}


def test_a_hand_is_counted_aloud(api):
    scored = api.post("/v1/score/hand", {"cards": ["5H", "5D", "KC", "2S"], "starter": "9S"})
    assert scored["say"] == "Fifteen two, fifteen four, and a pair is six"


@pytest.mark.parametrize(
    ("options", "points"),
    [
        ({}, 4),
        ({"crib": True}, 0),
        ({"crib": True, "starter": "KH"}, 5),
        ({"crib": True, "rules": {"preset": "family"}}, 4),
        ({"crib": True, "rules": {"crib_flush": 4}}, 4),
    ],
)
def test_a_flush_depends_on_the_crib_and_the_rules(api, options, points):
    hand = {"cards": HEARTS, "starter": "KS", **options}
    assert api.post("/v1/score/hand", hand)["points"] == points


@pytest.mark.parametrize(
    ("pile", "count", "scores"),
    [
        ("KH", 10, {}),
        ("KH QS", 20, {}),
        ("4H 6S 5C", 15, {"fifteen": 2, "run": 3}),
        ("3C 7H 7S 7D 7C", 31, {"thirty_one": 2, "pair": 12}),
        ("AC AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S 4C", 28, {}),
    ],
)
def test_the_last_card_of_a_pile_is_scored(api, pile, count, scores):
    scored = api.post("/v1/score/play", {"cards": pile.split()})
    assert {each["kind"]: each["points"] for each in scored["combinations"]} == scores
    assert (scored["count"], scored["points"]) == (count, sum(scores.values()))


@pytest.mark.parametrize(
    ("route", "body", "fields"),
    [
        ("hand", {}, ["cards"]),
        ("hand", {"cards": HEARTS[:3], "starter": "KS"}, ["cards"]),
        ("hand", {"cards": HEARTS, "starter": "2♥"}, ["starter"]),
        ("hand", {"cards": HEARTS, "starter": "KS", "crib": "true"}, ["crib"]),
        ("hand", {"cards": "5555", "starter": "5"}, ["starter"]),
        ("hand", {"cards": "5-5-J-Q (2)", "starter": "3"}, ["starter"]),
        ("hand", {"cards": "5-5-J-Q-K (2)"}, ["cards"]),
        ("hand", {"cards": ["5"] * 5}, ["cards"]),
        ("hand", {"cards": ["5", "5", "JQ", "K"]}, ["cards.2"]),
        ("hand", {"cards": 5566}, ["cards"]),
        ("play", {"cards": "5" + " " * 200}, ["cards"]),
        ("play", {"cards": ""}, ["cards"]),
        ("play", {"cards": "4 6 (5)"}, ["cards"]),
        ("play", {"cards": []}, ["cards"]),
        ("play", {"cards": ["5H", "5h"]}, ["cards"]),
        ("play", {"cards": ["KH", "QH", "JH", "2H"]}, ["cards"]),
    ],
)
def test_cards_that_no_game_could_hold_are_not_scored(api, route, body, fields):
    assert invalid_fields(api.send("POST", f"/v1/score/{route}", body)) == fields


def test_each_listed_preset_is_what_a_game_of_that_name_gets(api):
    listed = api.get("/v1/rules")
    names = [preset["preset"] for preset in listed["presets"]]
    assert (names, listed["default"]) == (
        ["classic", "family", "family_six", "standard"],
        "standard",
    )
    for preset in listed["presets"]:
        view = api.create("Ann", "Bob", rules=preset["preset"])[0].view()
        assert {**view["rules"], "auto": view["you"]["auto"]} == preset


def test_each_listed_bot_can_take_a_seat(api):
    names = [bot["name"] for bot in api.get("/v1/bots")["bots"]]
    assert names == ["random", "novice", "club", "expert"]
    for name in names:
        assert api.create("Ann", {"bot": name})[0].view()["seats"][1]["bot"] == name


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_a_working_service_is_alive_and_ready(api, path):
    assert api.get(path) == {"status": "ok"}
