import pytest

from tests.support.api import (
    ok,
    play_until,
    problem,
)
from tests.support.deals import HANDS, SETUP
from tests.support.hosting import account


@pytest.mark.parametrize(
    ("players", "rules", "setup"),
    [
        (2, "standard", None),
        (2, "family", {"scores": [95, 100]}),
        (3, "standard", None),
        (4, "classic", {"scores": [50, 52]}),
    ],
)
def test_each_step_is_the_table_that_the_seats_saw(api, players, rules, setup):
    seats = api.create(
        *"ABCD"[:players], rules={"preset": rules, **({} if setup else {"target": 61})}, setup=setup
    )
    seen = {}

    def note(view):
        seen[view["seq"]] = [seat.view() for seat in seats]

    last = play_until(seats, note)
    replay = api.get(f"{seats[0].path}/replay")
    steps = replay["steps"]
    assert replay["game"] == api.get(seats[0].path)
    assert [step["event"]["say"] for step in steps] == [event["say"] for event in seats[0].events()]
    assert steps[-1]["scores"] == last["result"]["scores"]
    for seq, views in seen.items():
        if seq:
            step, view = steps[seq - 1], views[0]
            assert step["hands"] == [each["you"]["hand"] for each in views]
            assert step["played"] == [seat["played"] for seat in view["seats"]]
            assert step["scores"] == [side["score"] for side in view["sides"]]
            assert step["back_pegs"] == [side["back_peg"] for side in view["sides"]]
            assert len(step["crib"]) == view["crib_size"]
            for name in ("pile", "count", "starter", "dealer", "deal_number"):
                assert step[name] == view[name]
    cribs = [
        x["event"]["cards"]
        for x in steps
        if x["event"]["type"] == "shown" and x["event"]["source"] == "crib"
    ]
    assert list(map(set, cribs)) == [set(deal["crib"]) for deal in replay["deals"][: len(cribs)]]


def test_a_deal_that_was_cut_short_shows_as_far_as_it_got(api):
    ann, bob = api.create("Ann", "Bob", setup=SETUP)
    ann.move("discard", cards=HANDS[0][4:])
    assert problem(ann.request("GET", "replay")) == (409, "game_not_finished")
    bob.move("resign")
    replay = ok(account(api, "Stranger").at(ann).request("GET", "replay"))
    thrown = HANDS[0][4:]
    assert replay["deals"] == [
        {"dealer": 1, "hands": HANDS, "discards": [thrown, []], "crib": thrown, "starter": None}
    ]
    assert [
        step["event"].get("hands") or step["event"].get("cards") for step in replay["steps"]
    ] == [HANDS, thrown, None]


def test_a_game_that_never_started_has_a_replay_with_no_deal(api):
    (ann,) = api.create("Ann", {})
    ann.move("leave")
    replay = ok(ann.request("GET", "replay"))
    assert (replay["deals"], [step["hands"] for step in replay["steps"]]) == ([], [[[], []]] * 2)
