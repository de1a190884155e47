from functools import partial

import pytest

from tests.support.api import at_once, invalid_fields, problem
from tests.support.deals import HANDS

ANN, BOB, OPEN = {"name": "Ann"}, {"name": "Bob"}, {}
ALIKE = [
    ("Ann", "aNN"),
    ("Ann", "Ａｎｎ"),
    ("Ann", "A\u200bn\u00adn\ufe0f"),
    ("Ann", "Ann\u3164"),
    ("Ann Lee", " Ann \u00a0 Lee "),
    ("Zo\u00eb", "Zoe\u0308"),
    ("Strauß", "STRAUSS"),
]
NOT_NAMES = ["", "  ", "\u200b", "x" * 41, "A\nn", "A\x00n", "A\u2028n", 7, ["Ann"]]


def stacked(**deal):
    return {"setup": {"deals": [{"hands": HANDS, "starter": "7D", **deal}]}}


def open_game(api, *seats, **options):
    host = api.create(*seats, **options)[0]
    return host, host.view()["code"]


def try_to_join(api, code, name):
    return api.send("POST", "/v1/join", {"code": code, "name": name})


def test_creating_answers_as_seat_0_with_a_token_for_each_name(api):
    response = api.send("POST", "/v1/games", {"seats": [ANN, {"bot": "random"}, OPEN, BOB]})
    game, tokens = response.json()["game"], response.json()["tokens"]
    assert response.status_code == 201
    assert [bool(token) for token in tokens] == [True, False, False, True]
    assert (game["phase"], game["dealer"], game["deal_number"]) == ("joining", None, 0)
    assert (game["rules"]["preset"], game["practice"]) == ("standard", False)
    assert [seat["side"] for seat in game["seats"]] == [0, 1, 0, 1]
    assert api.get(response.headers["Location"], token=tokens[0]) == game
    assert api.get(response.headers["Location"], token=tokens[3])["you"]["seat"] == 3


def test_overrides_and_switches_leave_the_rest_of_the_preset(api):
    seat = {"name": "Ann", "auto": {"count": True}}
    view = api.create(seat, OPEN, rules={"preset": " Family", "target": 61})[0].view()
    assert (view["rules"]["deal"], view["rules"]["target"]) == ("family_five", 61)
    assert view["you"]["auto"] == {"cut": False, "go": True, "count": True, "play": False}


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"seats": None}, "seats"),
        ({"seats": "Ann"}, "seats"),
        ({"seats": [ANN]}, "seats"),
        ({"seats": [ANN, *[OPEN] * 4]}, "seats"),
        ({"seats": [OPEN, ANN]}, "seats.0"),
        ({"seats": [{"bot": "novice"}, ANN]}, "seats.0"),
        ({"seats": [ANN, "Bob"]}, "seats.1"),
        ({"seats": [ANN, None]}, "seats.1"),
        ({"seats": [ANN, {"bot": "oracle"}]}, "seats.1.bot"),
        ({"seats": [ANN, {"bot": "novice", "name": "Bob"}]}, "seats.1.name"),
        ({"seats": [ANN, {"auto": {"go": True}}]}, "seats.1.auto"),
        ({"seats": [ANN, {**BOB, "auto": {"go": "yes"}}]}, "seats.1.auto.go"),
        ({"seats": [ANN, {**BOB, "auto": {"discard": True}}]}, "seats.1.auto.discard"),
        ({"rules": "classic"}, "rules"),
        ({"rules": {"preset": "noddy"}}, "rules.preset"),
        ({"rules": {"deal": "seven_card"}}, "rules.deal"),
        ({"rules": {"target": 100}}, "rules.target"),
        ({"rules": {"target": "61"}}, "rules.target"),
        ({"rules": {"crib_flush": 3}}, "rules.crib_flush"),
        ({"rules": {"muggins": 1}}, "rules.muggins"),
        ({"rules": {"lurch": "double"}}, "rules.lurch"),
        ({"rules": {"next_dealer": "winner"}}, "rules.next_dealer"),
        ({"recorded": "no"}, "recorded"),
        ({"setup": {"seed": ""}}, "setup.seed"),
        ({"setup": {"dealer": 2}}, "setup.dealer"),
        ({"setup": {"dealer": True}}, "setup.dealer"),
        ({"setup": {"scores": [0, 0, 0]}}, "setup.scores"),
        ({"setup": {"scores": [0, -1]}}, "setup.scores.1"),
        ({"setup": {"scores": [0, 61]}, "rules": {"target": 61}}, "setup.scores"),
        (stacked(hands=[HANDS[0], HANDS[1][:5]]), "setup.deals.0.hands"),
        (stacked(crib=["QS"]), "setup.deals.0.crib"),
        (stacked(starter="4H"), "setup.deals.0"),
        (stacked(starter=None), "setup.deals.0.starter"),
    ],
)
def test_a_game_that_cannot_be_is_refused_by_field(api, change, field):
    assert invalid_fields(api.send("POST", "/v1/games", {"seats": [ANN, BOB]} | change)) == [field]


@pytest.mark.parametrize("name", NOT_NAMES, ids=ascii)
def test_what_is_not_a_name_is_refused(api, name):
    created = api.send("POST", "/v1/games", {"seats": [{"name": name}, BOB]})
    assert invalid_fields(created) == ["seats.0.name"]
    assert invalid_fields(try_to_join(api, "BCFG", name)) == ["name"]


@pytest.mark.parametrize("name", ["李", "x" * 40, "O'Neil  <b>", "👩\u200d🚀", "مريم"], ids=ascii)
def test_a_name_is_shown_as_typed_but_trimmed(api, name):
    assert api.create(f" {name}\n", "Bob")[0].view()["seats"][0]["name"] == name


@pytest.mark.parametrize(("first", "second"), ALIKE, ids=ascii)
def test_names_that_read_alike_cannot_share_a_table(api, first, second):
    created = api.send("POST", "/v1/games", {"seats": [{"name": first}, {"name": second}]})
    assert invalid_fields(created) == ["seats.1.name"]
    host, code = open_game(api, first, OPEN)
    assert problem(try_to_join(api, code, second)) == (409, "name_taken")
    assert host.view()["seq"] == 0


def test_an_accent_makes_another_name(api):
    assert len(api.create("Zoe", "Zoë")) == 2


def test_joiners_fill_the_open_seats_in_order_and_then_the_code_ends(api):
    ann, code = open_game(api, "Ann", OPEN, {"bot": "novice"}, OPEN, rules="classic")
    bob = api.join(f" {code.lower()} ", "Bob", auto={"go": True}).view()
    assert (bob["you"]["seat"], bob["phase"], bob["code"]) == (1, "joining", code)
    assert bob["you"]["auto"] == {"cut": False, "go": True, "count": False, "play": False}

    joined = api.post("/v1/join", {"code": code, "name": "Cy"})
    assert (joined["events"][0]["type"], joined["events"][0]["seat"]) == ("joined", 3)
    assert (joined["game"]["phase"], ann.view()["code"]) == ("cut_for_deal", None)
    assert problem(try_to_join(api, code, "Di")) == (404, "code_not_found")


def test_resigning_before_the_table_is_full_abandons_the_game_and_ends_its_code(api):
    ann, code = open_game(api, "Ann", OPEN)
    result = ann.move("resign")["game"]["result"]
    assert (result["winner"], result["reason"], result["games_won"]) == (None, "abandoned", 0)
    assert problem(try_to_join(api, code, "Bob")) == (404, "code_not_found")


@pytest.mark.parametrize("code", ["BCF", "BCFGHJKLM", "12AB", "ÄBCD", 1234, None])
def test_a_code_is_four_to_eight_letters(api, code):
    assert invalid_fields(try_to_join(api, code, "Bob")) == ["code"]


def test_a_rush_for_two_seats_fills_each_once(api):
    for _ in range(5):
        ann, code = open_game(api, "Ann", OPEN, OPEN)
        answers = at_once(*(partial(try_to_join, api, code, f"Guest {n}") for n in range(4)))
        assert sorted(each.status_code for each in answers) == [200, 200, 404, 404]
        tokens = [each.json()["token"] for each in answers if each.is_success]
        assert {api.get(ann.path, token=token)["you"]["seat"] for token in tokens} == {1, 2}


def test_a_spectator_sees_the_table_but_no_code_or_hand(api):
    ann, code = open_game(api, "Ann", OPEN, setup={"dealer": 0})
    assert api.get(ann.path) == {**ann.view(), "code": None, "you": None}
    api.join(code, "Bob")
    ann.step()
    watched = api.get(f"{ann.path}/events")
    assert watched["game"] == {**ann.view(), "you": None}
    assert [event["type"] for event in watched["events"]] == ["joined", "dealt", "discarded"]
    assert ["cards" in event for event in watched["events"]] == [False, False, False]
    assert ["cards" in event for event in ann.events()] == [False, True, True]
