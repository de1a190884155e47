import json
import re
from collections import Counter
from datetime import datetime, timedelta
from hashlib import sha256

import pytest

from muggins_engine import card_name
from tests.support.api import Player, play_until, problem
from tests.support.deals import HANDS, SETUP, at_count, at_discard

NOVICE, RANDOM = {"bot": "novice"}, {"bot": "random"}
TABLES = [("Ann", "Bob"), ("Ann", NOVICE, "Cy"), ("Ann", RANDOM, NOVICE, "Di")]
DECK = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]


def deck(seed, entropy, label):
    return sorted(
        DECK, key=lambda card: sha256(f"{seed}:{entropy}:{label}:{card}".encode()).digest()
    )


def timeless(events):
    return [{**event, "at": None} for event in events]


def check_accounts(player, start):
    """The log has no gaps, and the result's points are those that were pegged."""
    view, events = player.view(), player.events()
    result = player.api.get(f"{player.path}/result")
    sides, target = result.pop("sides"), view["rules"]["target"]
    assert result == view["result"]
    assert [event["seq"] for event in events] == list(range(1, view["seq"] + 1))
    assert events[-1]["type"] == "finished"
    assert (result["reason"], result["scores"][result["winner"]]) == ("target", target)
    assert view["sides"][result["winner"]]["series"] == result["games_won"]
    assert (view["waiting_on"], view["you"]["actions"]) == ([], [])

    found = [Counter() for _ in sides]
    for event in events:
        if event["type"] in ("scored", "missed"):
            heading = event["source"] if event["type"] == "scored" else "missed"
            found[view["seats"][event["seat"]]["side"]][heading] += event["points"]
    assert [Counter(side) for side in sides] == found
    pegged = [sum(side.values()) - side["missed"] for side in sides]
    assert [min(start + points, target) for points in pegged] == result["scores"]


@pytest.mark.parametrize("preset", ["classic", "family", "family_six", "standard"])
def test_a_person_plays_a_bot_from_the_cut_to_the_result(api, preset):
    (ann,) = api.create("Ann", NOVICE, rules=preset)
    play_until([ann])
    check_accounts(ann, 0)


@pytest.mark.parametrize("seats", TABLES, ids=len)
@pytest.mark.parametrize("preset", ["classic", "family", "family_six", "standard"])
def test_every_table_size_plays_to_the_end(api, preset, seats):
    start = 49 if preset == "classic" else 109
    setup = {"seed": preset, "scores": [start] * (3 if len(seats) == 3 else 2)}
    players = api.create(*seats, rules=preset, setup=setup)
    play_until(players)
    check_accounts(players[0], start)


def test_the_answers_to_a_lone_persons_requests_make_up_the_whole_log(api):
    body = {"seats": [{"name": "Ann"}, RANDOM], "setup": {"seed": "log", "scores": [100, 100]}}
    update = api.post("/v1/games", body)
    ann, told = Player(api, update["game"]["id"], update["tokens"][0]), update["events"]
    while update["game"]["phase"] != "finished":
        update = ann.step(update["game"])
        told += update["events"]
    assert (told, update["game"]) == (ann.events(), ann.view())
    assert ann.events(after=5) == told[5:]
    assert ann.events(after=len(told)) == []


def test_the_result_tells_claimed_taken_and_missed_points_apart(api):
    ann, bob = at_count(api)
    ann.move("claim", cards=["4H", "5C", "6S", "7D"])
    ann.move("done")
    bob.move("muggins", cards=["5C", "KH"])
    bob.move("done")
    bob.move("seat", auto={"count": True})
    ann.move("resign")
    result = api.get(f"{ann.path}/result")
    assert [{name: n for name, n in side.items() if n} for side in result["sides"]] == [
        {"play": 2, "go": 1, "hand": 4, "missed": 2},
        {"go": 1, "last_card": 1, "muggins": 2, "hand": 12, "crib": 5},
    ]
    assert (result["winner"], result["reason"], result["scores"]) == (1, "resigned", [7, 21])


def test_there_is_no_result_before_the_end(api):
    ann, _ = at_discard(api)
    refused = api.send("GET", f"{ann.path}/result", token=ann.token)
    assert problem(refused) == (409, "game_not_finished")
    assert refused.json()["actions"] == ["discard"]


def test_the_published_seed_and_entropy_prove_the_deal(api):
    ann, bob = players = api.create("Ann", "Bob", rules="classic")
    commitment = api.get(ann.path)["commitment"]
    bobs_cut = bob.move("cut", position=17, entropy="früh")["events"][0]["cards"]
    ann.move("cut", entropy="rain")
    dealer = play_until(players, lambda view: view["phase"] == "discard")["dealer"]
    hand = ann.view()["you"]["hand"]
    result = ann.move("resign")["game"]["result"]

    assert sha256(result["seed"].encode()).hexdigest() == commitment
    assert result["entropy"] == "rain,früh"
    assert bobs_cut == [deck(result["seed"], "", "cut-1")[17]]
    assert hand == deck(result["seed"], "rain,früh", "deal-1")[1 - dealer : 12 : 2]


def test_a_setup_stacks_the_deal_and_marks_the_game_as_practice(api):
    ann, bob = api.create("Ann", "Bob", setup={**SETUP, "scores": [7, 90], "seed": "mine"})
    assert [player.view()["you"]["hand"] for player in (ann, bob)] == HANDS
    view = api.get(ann.path)
    assert (view["practice"], view["recorded"], view["commitment"]) == (True, False, None)
    assert (view["dealer"], [side["score"] for side in view["sides"]]) == (1, [7, 90])


@pytest.mark.parametrize(
    ("options", "recorded", "kept"),
    [
        ({}, True, timedelta(days=30)),
        ({"recorded": False}, False, timedelta(hours=1)),
        ({"setup": {"dealer": 0}}, False, timedelta(hours=1)),
    ],
)
def test_a_game_that_is_not_recorded_is_dropped_an_hour_after_its_end(api, options, recorded, kept):
    (ann,) = api.create("Ann", NOVICE, **options)
    update = ann.move("resign")
    ended = datetime.fromisoformat(update["events"][-1]["at"])
    assert update["game"]["recorded"] is recorded
    assert datetime.fromisoformat(update["game"]["expires_at"]) - ended == kept


def test_bots_repeat_their_choices_under_one_seed(api):
    def log(seed):
        (ann,) = api.create("Ann", RANDOM, NOVICE, setup={"seed": seed, "scores": [100] * 3})
        play_until([ann])
        return timeless(ann.events())

    assert log("one") == log("one") != log("two")


@pytest.mark.parametrize(
    ("seats", "names"),
    [
        (("Ann", NOVICE, RANDOM, {"bot": " NOVICE"}), ["Ann", "Novice", "Random", "Novice 2"]),
        (("Ann", NOVICE, "novice"), ["Ann", "Novice 2", "novice"]),
    ],
)
def test_a_bot_whose_name_is_in_use_is_numbered(api, seats, names):
    assert [seat["name"] for seat in api.create(*seats)[0].view()["seats"]] == names


@pytest.mark.parametrize("preset", ["classic", "family"])
def test_nobody_is_sent_a_card_or_the_seed_early(api, preset):
    setup = {"dealer": 0, "seed": "a secret seed"}
    ann, bob = players = api.create("Ann", "Bob", rules=preset, setup=setup)
    entitled = {each.token: set(each.view()["you"]["hand"]) for each in players} | {None: set()}
    assert not entitled[ann.token] & entitled[bob.token]
    turned_up = set()

    def check(answer, token):
        text = json.dumps(answer)
        assert setup["seed"] not in text
        assert set(re.findall(r"\b[A2-9TJQK][CDHS]\b", text)) <= entitled[token] | turned_up
        for spoken in re.findall(r"\w+ of (?:clubs|diamonds|hearts|spades)", text):
            assert spoken in map(card_name, entitled[token] | turned_up)

    view = ann.view()
    while not (view["show"] and view["show"]["source"] == "crib"):
        mover = players[view["waiting_on"][0]]
        update = mover.step()
        view = update["game"]
        for event in update["events"]:
            if event["type"] in ("starter", "played", "shown"):
                turned_up.update(event["cards"])
        check(update, mover.token)
        for token in entitled:
            check(api.get(f"{ann.path}/events", token=token), token)
    assert len(turned_up) == 13
