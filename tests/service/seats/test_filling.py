from uuid import uuid4

import pytest

from muggins_service.games.table import MAX_FORMER_PLAYERS
from tests.support.api import (
    Player,
    ok,
    problem,
)
from tests.support.hosting import account


def test_the_host_fills_and_clears_seats_until_the_table_is_full(api):
    di = account(api, "Di")
    ann, bob = api.create("Ann", "Bob", {}, {})
    ann.put_seat(1)
    assert bob.request("GET").status_code == 401
    ann.put_seat(1, bot="novice")
    ann.put_seat(2, bot="novice")
    assert ann.put_seat(2, bot="novice")["events"] == []
    view = ann.put_seat(3, invite=di.name)["game"]
    assert (view["code"], view["phase"]) == (None, "joining")
    assert [seat["name"] for seat in view["seats"]] == ["Ann", "Novice", "Novice 2", di.name]
    assert ann.put_seat(3, bot="expert")["game"]["phase"] == "discard"
    assert di.games() == []
    assert [(event["type"], event["seat"]) for event in ann.events()[:6]] == [
        *(("removed", 1), ("joined", 1), ("joined", 2)),
        *(("invited", 3), ("removed", 3), ("joined", 3)),
    ]


@pytest.mark.parametrize(
    ("who", "seat", "body", "refusal"),
    [
        (1, 2, {}, (403, "host_only")),
        (0, 0, {}, (403, "forbidden")),
        (0, 2, {"name": "Cy"}, (403, "forbidden")),
        (0, 3, {}, (404, "seat_not_found")),
        (0, "two", {}, (404, "not_found")),
        (0, 2, {"invite": "Nobody at all"}, (422, "invalid_request")),
        (0, 1, {"invite": "Nobody at all"}, (422, "invalid_request")),
        (0, 2, {"invite": "bob"}, (409, "name_taken")),
    ],
)
def test_a_refusal_changes_nothing(api, who, seat, body, refusal):
    players = api.create("Ann", "Bob", {})
    before = players[1].view()
    assert problem(players[who].request("PUT", f"seats/{seat}", body)) == refusal
    assert players[1].view() == before


def test_once_the_game_has_started_a_host_changes_no_seat(api):
    ann, _ = api.create("Ann", "Bob")
    assert problem(ann.request("PUT", "seats/1", {"bot": "random"})) == (409, "wrong_phase")
    ann.move("resign")
    assert problem(ann.request("PUT", "seats/1", {})) == (409, "game_finished")


def test_in_play_an_app_hands_a_guests_seat_to_another_name_or_a_bot(api):
    chat, cy = account(api, "Chat", "app"), account(api, "Cy")
    seats = [{"name": "Ann"}, {"name": "Bob"}, {"invite": cy.name}]
    created = api.post("/v1/games", {"seats": seats}, token=chat.key)
    bob = Player(api, created["game"]["id"], created["tokens"][1])
    host = chat.at(bob)
    cy.at(bob).move("accept")
    hand, key = bob.view()["you"]["hand"], str(uuid4())

    first, again = (ok(host.request("PUT", "seats/1", {"name": "Di"}, key=key)) for _ in range(2))
    assert first == again
    assert [event["say"] for event in first["events"]] == [
        "Bob is taken out of the game.",
        "Di takes over the seat.",
    ]
    assert Player(api, bob.game_id, first["token"]).view()["you"]["hand"] == hand
    assert bob.request("GET").status_code == 401
    assert problem(host.request("PUT", "seats/2", {"name": "Spy"})) == (403, "forbidden")
    assert problem(host.request("PUT", "seats/1", {})) == (409, "wrong_phase")
    assert host.put_seat(0, bot="novice")["game"]["waiting_on"] == [1, 2]
    assert problem(host.request("PUT", "seats/0", {"name": "Spy"})) == (403, "forbidden")


def test_a_table_takes_only_so_many_comings_and_goings_but_can_always_be_left(api):
    ann, bob = api.create("Ann", "Bob", {}, {})
    for turn in range(MAX_FORMER_PLAYERS):
        ann.put_seat(2, bot=("novice", "random")[turn % 2])
    ann.put_seat(2)
    assert ann.view()["code"] is None
    ann.put_seat(2, bot="novice")
    assert problem(ann.request("PUT", "seats/2", {"bot": "expert"})) == (409, "limit_reached")
    assert bob.move("leave")["game"]["seats"][1]["name"] is None


def test_a_joiner_can_choose_a_partner(api):
    (ann,) = api.create("Ann", {}, {}, {})
    code = ann.view()["code"]
    assert api.join(code, "Bob", seat=2).view()["seats"][2]["side"] == 0
    for seat in (0, 2):
        refused = api.send("POST", "/v1/join", {"code": code, "name": "Cy", "seat": seat})
        assert problem(refused) == (409, "seat_taken")
        assert "seat 1 or 3" in refused.json()["detail"]
