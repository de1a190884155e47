from functools import partial

import pytest

from tests.support.api import at_once, invalid_fields, problem
from tests.support.deals import at_count, at_discard, at_play

ANN, BOB = 0, 1
COUNTING = ["claim", "done"]


def at_joining(api):
    return api.create("Ann", {})


def at_24(api):
    """Bob is to move, and nothing of his fits."""
    return at_play(api, turns=3)


def after_a_claim(api):
    players = at_count(api)
    players[ANN].move("claim", cards=["5C", "KH"])
    return players


def at_muggins(api):
    players = after_a_claim(api)
    players[ANN].move("done")
    return players


def finished(api):
    players = at_play(api)
    players[BOB].move("resign")
    return players


def case(position, seat, action, code, actions, **body):
    name = f"{code}: {action} {position.__name__}"
    return pytest.param(position, seat, action, body, code, actions, id=name)


# Where it can, a case also has the faults that come later in the order of refusals.
@pytest.mark.parametrize(
    ("position", "seat", "action", "body", "code", "actions"),
    [
        case(finished, ANN, "discard", "game_finished", [], cards=["QS"], seen=0),
        case(finished, ANN, "resign", "game_finished", []),
        case(finished, ANN, "seat", "game_finished", [], auto={"go": True}),
        case(at_play, ANN, "discard", "stale_move", ["play"], cards=["QS"], seen=1),
        case(at_play, BOB, "discard", "wrong_phase", [], cards=["QS"]),
        case(at_joining, ANN, "cut", "wrong_phase", []),
        case(at_count, ANN, "muggins", "wrong_phase", COUNTING, cards=["5C", "KH"]),
        case(at_play, BOB, "play", "not_your_turn", [], card="QS"),
        case(at_count, BOB, "done", "not_your_turn", []),
        case(at_discard, ANN, "discard", "wrong_discard_count", ["discard"], cards=["QS"]),
        case(at_discard, ANN, "discard", "card_not_held", ["discard"], cards=["4H", "TD"]),
        case(at_24, BOB, "play", "card_not_held", ["go"], card="QS"),
        case(at_count, ANN, "claim", "card_not_held", COUNTING, cards=["5C", "TD"]),
        case(at_24, BOB, "play", "over_31", ["go"], card="TS"),
        case(at_play, ANN, "go", "must_play", ["play"]),
        case(after_a_claim, ANN, "claim", "already_claimed", COUNTING, cards=["KH", "5C"]),
        case(
            at_muggins, BOB, "muggins", "already_claimed", ["muggins", "done"], cards=["KH", "5C"]
        ),
        case(at_count, ANN, "claim", "run_not_longest", COUNTING, cards=["5C", "6S", "7D"]),
        case(at_count, ANN, "claim", "no_score", COUNTING, cards=["5C", "KH"], kind="pair"),
        case(at_play, ANN, "play", "seq_ahead", ["play"], card="4H", seen=5),
    ],
)
def test_a_refused_move_says_what_is_awaited_and_changes_nothing(
    api, position, seat, action, body, code, actions
):
    players = position(api)
    before = [(player.view(), player.events()) for player in players]
    refused = players[seat].send(action, **body)
    assert (*problem(refused), refused.json()["actions"]) == (409, code, actions)
    assert [(player.view(), player.events()) for player in players] == before


@pytest.mark.parametrize(
    ("action", "body", "field"),
    [
        ("cut", {"position": 52}, "position"),
        ("cut", {"position": 1.5}, "position"),
        ("cut", {"entropy": 7}, "entropy"),
        ("discard", {}, "cards"),
        ("discard", {"cards": "4H 5C"}, "cards"),
        ("discard", {"cards": ["4H", "4♥"]}, "cards"),
        ("discard", {"cards": ["4H", "1C"]}, "cards.1"),
        ("play", {"card": ["4H"]}, "card"),
        ("go", {"seen": -1}, "seen"),
        ("go", {"seen": 10**30}, "seen"),
        ("claim", {"cards": []}, "cards"),
        ("claim", {"cards": ["4H"], "kind": "heels"}, "kind"),
        ("seat", {}, "auto"),
    ],
)
def test_a_move_that_is_wrong_in_any_game_is_refused_by_field(api, action, body, field):
    assert invalid_fields(at_discard(api)[ANN].send(action, **body)) == [field]


def test_entropy_is_refused_with_the_cut_for_the_starter(api):
    ann, bob = at_discard(api)
    ann.step()
    bob.step()
    assert problem(ann.send("cut", entropy="late")) == (409, "wrong_phase")


def test_events_cannot_be_asked_for_beyond_the_game(api):
    ann, _ = at_discard(api)
    refused = api.send("GET", f"{ann.path}/events?after=2", token=ann.token)
    assert (*problem(refused), refused.json()["actions"]) == (409, "seq_ahead", ["discard"])


def test_one_seats_discard_does_not_make_the_others_stale(api):
    ann, bob = at_discard(api)
    ann.move("discard", cards=["9C", "2D"], seen=1)
    assert bob.move("discard", cards=["AC", "3D"], seen=1)["game"]["phase"] == "cut_starter"


def test_a_whole_count_is_one_decision(api):
    ann, _ = at_count(api)
    seen = ann.view()["seq"]
    ann.move("claim", cards=["5C", "KH"], seen=seen)
    assert ann.move("claim", cards=["4H", "5C", "6S"], seen=seen)["game"]["show"]["points"] == 4
    assert ann.move("done", seen=seen)["game"]["sides"][ANN] == {
        "score": 7,
        "back_peg": 3,
        "series": 0,
        "series_wins": 0,
    }


def test_a_second_click_on_done_does_not_give_the_crib_away(api):
    ann, bob = at_count(api, muggins=False)
    seen = ann.move("done")["game"]["seq"]
    bob.move("done", seen=seen)
    assert problem(bob.send("done", seen=seen)) == (409, "stale_move")
    assert bob.view()["show"]["source"] == "crib"


def test_changing_one_switch_keeps_the_others_and_makes_no_event(api):
    ann, bob = at_discard(api)
    ann.move("seat", auto={"go": True})
    assert ann.move("seat", auto={"count": True})["events"] == []
    assert ann.view()["you"]["auto"] == {"cut": False, "go": True, "count": True, "play": False}
    assert not any(bob.view()["you"]["auto"].values())


def test_switching_count_on_in_mid_count_claims_the_rest(api):
    game = after_a_claim(api)[ANN].move("seat", auto={"count": True})["game"]
    assert game["sides"][ANN]["score"] == 3 + 8


def test_discards_made_at_once_all_land(api):
    for _ in range(15):
        players = api.create("Ann", "Bob", "Cy", "Di", rules="classic", setup={"dealer": 0})
        answers = at_once(*(partial(player.step, player.view()) for player in players))
        assert sorted(answer["events"][0]["seq"] for answer in answers) == [2, 3, 4, 5]
        view = players[0].view()
        assert (view["phase"], view["crib_size"]) == ("cut_starter", 4)


def test_of_two_cards_played_at_once_by_one_seat_only_one_lands(api):
    for _ in range(5):
        ann, _ = at_play(api)
        answers = at_once(*(partial(ann.send, "play", card=card) for card in ("4H", "KH")))
        assert sorted(answer.status_code for answer in answers) == [200, 409]
        assert len(ann.view()["pile"]) == 1
