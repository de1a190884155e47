"""The organiser decides who is in, and when it starts."""

from uuid import uuid4

import pytest

from muggins_service.common.times import rfc3339
from muggins_service.tournaments.entering import MOST_FROM_ONE_ADDRESS
from tests.support.api import invalid_fields, ok, problem
from tests.support.hosting import account
from tests.support.local import Local
from tests.support.tournaments import create

TOO_LATE = 409, "wrong_phase"


def statuses(holder):
    return [each["status"] for each in holder.view()["entrants"]]


def joining(holder, name):
    return holder.holding(None).send("join", {"name": name})


def test_entries_can_need_approval_and_can_be_closed(api):
    organiser, _ = create(api, "Ann", approval=True)
    bob, _, _ = (organiser.join(name) for name in ("Bob", "Cy", "Di"))
    assert problem(bob.send("approve", {"entrant": 1})) == (403, "forbidden")
    organiser.post("approve", {"entrant": 1})
    organiser.post("withdraw", {"entrant": 2})
    assert ok(organiser.change(open=False))["code"] is None
    assert problem(joining(organiser, "Ed")) == (403, "forbidden")
    assert statuses(organiser) == ["entered", "entered", "withdrawn", "pending"]
    assert len(organiser.post("start")["pairings"]) == 1


def test_a_removal_holds_until_the_organiser_undoes_it(api):
    (organiser,) = create(api, open=True)
    ann, bob = organiser.join("Ann"), organiser.join("Bob")
    organiser.post("withdraw", {"entrant": 0})
    bob.post("withdraw")
    organiser.post("withdraw", {"entrant": 1})
    assert problem(joining(organiser, " ANN")) == (403, "forbidden")
    assert problem(organiser.send("approve", {"entrant": 1})) == TOO_LATE
    organiser.post("approve", {"entrant": 0})
    assert ann.view()["you"]["status"] == organiser.join("Bob").view()["you"]["status"] == "entered"


def test_one_address_fills_only_a_room_and_needs_approval_after_a_removal(start_redis, monkeypatch):
    local = Local(start_redis(), monkeypatch, rate_limits=True, unlisted_proxies=1)
    (organiser,) = create(local.api, open=True)
    pub, elsewhere = (
        organiser._replace(api=local.api.with_headers({"X-Forwarded-For": f"203.0.113.{n}"}))
        for n in (1, 2)
    )
    for number in range(MOST_FROM_ONE_ADDRESS - 1):
        pub.join(f"P{number}")
    organiser.post("withdraw", {"entrant": 0})
    assert pub.join("Someone else").view()["you"]["status"] == "pending"
    assert problem(joining(pub, "One more")) == (409, "limit_reached")
    assert elsewhere.join("One more").view()["you"]["status"] == "entered"
    assert pub.post("entrants", {"name": "Added"})["token"]


def test_bots_and_people_are_added_once_for_each_request_and_bots_only_until_the_start(api):
    (organiser,), key = create(api, open=False), uuid4().hex
    added = [organiser.post("entrants", {"name": "Ann"}, key=key) for _ in range(2)]
    assert added[0] == added[1]
    for repeated in (key[::-1], key[::-1], None):
        organiser.post("entrants", {"bot": "club"}, key=repeated)
    assert problem(organiser.send("entrants", {"name": "ann"})) == (409, "name_taken")
    organiser.post("withdraw", {"entrant": 2})
    assert [x["name"] for x in organiser.post("start")["entrants"]] == ["Ann", "Club", "Club 2"]
    assert "house bot" in organiser.send("approve", {"entrant": 2}).json()["detail"]
    assert problem(organiser.send("entrants", {"bot": "club"})) == TOO_LATE
    assert organiser.holding(added[0]["token"]).game().view()["you"]["seat"] == 0


def test_an_apps_token_adds_the_apps_own_guests(api):
    app = account(api, "App", "app")
    organiser, _ = create(api, "Ann", open=False, token=app.key, tag="#pub")
    organiser.post("entrants", {"name": "Bob"})
    organiser.post("start")
    (game,) = app.get("/v1/me/games", tag="#pub")["items"]
    assert api.send(
        "GET", f"/v1/games/{game['id']}", token=app.key, headers={"X-Seat": "1"}
    ).is_success
    found = [app.get("/v1/me/tournaments", tag=tag)["items"] for tag in ("#pub", "#other")]
    assert [[x["tag"] for x in items] for items in found] == [["#pub"], []]


@pytest.mark.parametrize(("names", "games", "played"), [("ABCD", 3, 3), ("ABC", 3, 2)])
def test_it_starts_by_itself_with_as_many_games_as_the_field_can_play(local, names, games, played):
    terms = {"open": True, "games": games, "starts_at": rfc3339(local.now + 5000)}
    organiser, first, *_ = create(local.api, *names, **terms)
    ok(organiser.change(starts_at=rfc3339(local.now + 9000)))
    local.let_pass(7)
    assert organiser.view()["status"] == "entering"
    local.let_pass(3)
    assert [first.view()[x] for x in ("status", "games", "starts_at")] == ["playing", played, None]
    assert organiser.playing()


def test_a_start_time_is_dropped_if_cancelled_or_if_too_few_have_come(local):
    soon = rfc3339(local.now + 5000)
    alone, _ = create(local.api, "Ann", open=True, starts_at=soon)
    cancelled, *_ = create(local.api, "Ann", "Bob", starts_at=soon)
    assert invalid_fields(cancelled.change(starts_at="2020-01-01")) == ["starts_at"]
    ok(cancelled.change(starts_at="none"))
    local.let_pass(6)
    for each in (alone, cancelled):
        assert [each.view()[name] for name in ("status", "starts_at")] == ["entering", None]


def test_a_latecomer_online_meets_everyone(local):
    organiser, *entrants = create(local.api, *"ABCD", start=True)
    assert problem(joining(organiser, "E")) == TOO_LATE
    organiser.change(open=True)
    entrants.append(organiser.join("E"))
    while playing := organiser.playing():
        entrants[max(next(iter(playing.values()))["entrants"])].game().move("resign")
        local.poll()
    view = organiser.finished()
    assert [(x["name"], x["games"], x["wins"]) for x in view["standings"]] == [
        (name, 4, 4 - place) for place, name in enumerate("ABCDE")
    ]


def test_late_entry_ends_with_someones_last_game_or_if_a_leaver_would_owe_another(api):
    def late(*names, played=0, leaver=None, **terms):
        organiser, *_ = create(api, *names, play="boards", start=True, **terms)
        for number in range(played):
            organiser.put(number, 121, 98)
        if leaver is not None:
            organiser.post("withdraw", {"entrant": leaver})
        answer = organiser.send("entrants", {"name": "Late"})
        return answer.json()["tournament"]["games"] if answer.is_success else problem(answer)

    assert [late(*"ABCD", played=2), late(*"ABCD", played=4)] == [4, TOO_LATE]
    assert [late(*"ABCDEF", games=games) for games in (2, 3, 4)] == [2, 4, 4]
    assert [late(*"ABCDEF", games=games, leaver=0) for games in (3, 4)] == [TOO_LATE, 4]
    assert late(*"ABCD", format="knockout") == TOO_LATE
