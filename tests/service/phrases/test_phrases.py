from uuid import uuid4

from muggins_engine import PHRASES
from muggins_service.phrases.saying import MAX_PHRASES
from tests.support.api import Player, invalid_fields, ok, play_until, problem
from tests.support.hosting import account, concede


def heard(player):
    return [(x.get("phrase"), x["say"]) for x in player.events() if x["type"] == "said"]


def test_a_phrase_is_heard_in_any_phase_and_changes_nothing_else(local):
    (ann,) = local.api.create("Ann", {}, clock={"seconds": 60}, rules={"target": 61})
    assert ann.move("say", phrase=" Hello")["game"]["seats"][0]["name"] == "Ann"
    bob = local.api.join(ann.view()["code"], "Bob")
    before, key = bob.view(), uuid4().hex
    local.stay_down(1)
    ann.move("say", key, phrase="good_luck"), ann.move("say", key, phrase="good_luck")
    assert bob.view() == before | {"seq": before["seq"] + 1}
    bob.move("discard", cards=before["you"]["hand"][:2], seen=before["seq"])
    play_until([ann, bob])
    local.stay_down(3600), local.poll()
    bob.move("say", phrase="good_game")
    assert heard(ann) == [
        ("hello", "Ann says: Hello!"),
        ("good_luck", "Ann says: Good luck!"),
        ("good_game", "Bob says: Good game!"),
    ]
    assert local.api.get(f"{ann.path}/analysis")["seats"]
    assert local.api.get(f"{ann.path}/replay")["steps"][-1]["event"]["phrase"] == "good_game"


def test_there_is_no_free_text_and_a_limit(api):
    ann, _ = api.create("Ann", "Bob")
    assert invalid_fields(ann.send("say", phrase="you stink")) == ["phrase"]
    said = ([*PHRASES] * MAX_PHRASES)[:MAX_PHRASES]
    for phrase in said:
        ann.move("say", phrase=phrase)
    assert problem(ann.send("say", phrase="hello")) == (409, "limit_reached")
    assert [phrase for phrase, _ in heard(ann)] == said


def test_a_seat_says_five_things_a_minute(with_limits):
    ann, bob = with_limits.newcomer().create("Ann", "Bob")
    assert [ann.send("say", phrase="oops").status_code for _ in range(6)] == [200] * 5 + [429]
    bob.move("say", phrase="oops")


def test_muting_hides_the_others_from_one_seat_and_lasts_into_the_rematch(api):
    ann, bob = api.create("Ann", "Bob")
    ann.move("mute"), bob.move("say", phrase="oops"), ann.move("say", phrase="thanks")
    assert heard(ann) == [(None, ""), ("thanks", "Ann says: Thank you!")]
    assert ([phrase for phrase, _ in heard(bob)], bob.view()["you"]["mutes"]) == (
        ["oops", "thanks"],
        [],
    )
    concede([ann, bob])
    assert ann.move("rematch")["game"]["you"]["mutes"] == [1]
    ann.move("mute", muted=False)
    assert heard(ann)[0][0] == "oops"


def test_a_block_mutes(api):
    ann, bob = account(api, "Ann"), account(api, "Bob")
    anns, bobs = ann.challenge(bob)
    ok(ann.send("PATCH", "/v1/me", {"blocked": [bob.name]}))
    bobs.move("say", phrase="oops")
    assert heard(anns) == [(None, "")]


def test_muting_holds_in_the_replay_and_in_a_rated_rematch(local):
    ann, bob = account(local.api, "Ann"), account(local.api, "Bob")
    loud, deaf = ann.challenge(bob, rated=True)
    deaf.move("mute"), loud.move("say", phrase="oops"), concede([loud, deaf])
    for who, phrase in ((ann, "oops"), (bob, None)):
        events = [step["event"] for step in who.get(f"{loud.path}/replay")["steps"]]
        assert [x.get("phrase") for x in events if x["type"] == "said"] == [phrase]
    again = Player(local.api, loud.move("rematch")["game"]["id"], bob.key)
    assert again.move("accept")["game"]["you"]["mutes"] == [0]
