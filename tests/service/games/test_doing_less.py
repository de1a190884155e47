"""`auto.play`, and answers that leave out what the caller has no use for."""

import pytest

from tests.support.api import invalid_fields, play_until
from tests.support.deals import HANDS, at_discard, at_play


def story(player):
    return [(each["type"], each.get("seat"), each.get("cards")) for each in player.events()]


@pytest.mark.parametrize("other", [{"bot": "club"}, {"name": "Bob", "auto": {"play": True}}])
def test_forced_cards_play_themselves_and_the_game_is_the_same(api, other):
    options = {"rules": {"target": 61}, "setup": {"seed": "s"}}
    by_hand = api.create("Ann", {**other, "auto": None}, **options)
    assert by_hand[0].view()["you"]["auto"]["play"] is False
    play_until(by_hand)
    switched = api.create({"name": "Ann", "auto": {"play": True}}, other, **options)
    while (view := switched[0].view())["waiting_on"]:
        mover = switched[view["waiting_on"][0]]
        assert len(mover.view()["you"]["playable"]) != 1
        mover.step()
    assert story(switched[0]) == story(by_hand[0])


def test_switching_it_on_plays_a_card_that_is_waiting_and_leaves_the_other_switches(api):
    ann, _ = at_play(api, 6)
    before = ann.view()["you"]
    assert before["playable"] == ["5C"]
    update = ann.move("seat", auto={"play": True})
    assert update["events"][0]["cards"] == ["5C"]
    assert update["game"]["you"]["auto"] == before["auto"] | {"play": True}
    assert ann.move("seat", auto={"go": True})["game"]["you"]["auto"]["play"] is True
    assert ann.move("seat", auto={"play": False})["game"]["you"]["auto"]["play"] is False


def test_it_can_be_asked_for_on_joining_and_lasts_into_a_rematch(api):
    (ann,) = api.create("Ann", {})
    bob = api.join(ann.view()["code"], "Bob", auto={"play": True})
    ann.move("resign")
    following = ann.move("rematch")["game"]
    assert following["you"]["auto"]["play"] is False
    assert bob.in_game(following["id"]).view()["you"]["auto"]["play"] is True


def test_an_answer_can_leave_out_its_sentences_or_its_events_and_a_repeat_need_not(api):
    ann, _ = at_discard(api)
    bare = ann.move("discard", "1", cards=HANDS[0][4:], omit="events")
    silent = ann.move("discard", "1", cards=HANDS[0][4:], omit="say")
    whole = ann.move("discard", "1", cards=HANDS[0][4:])
    assert (bare, bool(whole["events"][0]["say"])) == (whole | {"events": []}, True)
    assert silent == whole | {"events": [each | {"say": ""} for each in whole["events"]]}
    assert invalid_fields(ann.send("resign", omit="game")) == ["omit"]
