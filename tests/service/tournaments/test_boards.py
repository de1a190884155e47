"""Tournaments on real boards: results, reports and corrections."""

from uuid import uuid4

from tests.support.api import at_once, invalid_fields, ok, problem, unique
from tests.support.hosting import account
from tests.support.tournaments import cards, create

FIXED = 409, "result_fixed"


def on_boards(api, *entrants, **options):
    return create(api, *entrants, **{"play": "boards", "start": True} | options)


def play_out(organiser, stage=None):
    """The better seed wins, by more against a worse one."""
    while playing := {n: x for n, x in organiser.playing().items() if stage in (None, x["stage"])}:
        for number, pairing in playing.items():
            first, second = pairing["entrants"]
            scores = [121, 120 - max(first, second)]
            ok(organiser.put(number, *(scores if first < second else scores[::-1])))
    return organiser.view()


def test_an_evening_has_tables_and_no_games_and_is_in_its_clubs_season(api):
    organiser, ann, *_ = on_boards(api, "Ann", "Bob", "Cy", "Di", club=unique("Pub"))
    view = ann.view()
    assert [(x["round"], x["table"], x["status"]) for x in view["pairings"]] == [
        (number, table, "playing" if number == 1 else "waiting")
        for number in (1, 2, 3)
        for table in (1, 2)
    ]
    assert view["you"]["game_id"] is None
    view = play_out(organiser)
    assert (view["status"], view["winner"], view["winner_name"]) == ("finished", 0, "Ann")
    assert not any(each["game_ids"] for each in view["pairings"])
    assert cards(view) == cards({"standings": api.get("/v1/standings", club=view["club"])["items"]})
    assert [x["id"] for x in api.get(f"/v1/clubs/{view['club_id']}/tournaments")["items"]] == [
        view["id"]
    ]


def test_outside_a_club_what_is_entered_is_in_nobodys_record(api):
    boss = account(api, "Boss")
    organiser, *_ = on_boards(api, boss.name, "Bob", token=boss.key)
    assert ok(organiser.put(0, 121, 0))["winner"] == 0
    assert boss.get("/v1/history")["items"] == []


def test_a_report_stands_once_the_opponent_agrees(api):
    organiser, ann, bob = on_boards(api, "Ann", "Bob", format="knockout", best_of=3)
    ann.put(0, 121, 98)
    ann.put(0, 121, 98)
    (pairing,) = ok(bob.put(0, 121, 99))["pairings"]
    assert (pairing["reports"], pairing["scores"]) == ([[121, 98], [121, 99]], [])
    (pairing,) = ok(bob.put(0, 123, 98, game=0))["pairings"]
    assert (pairing["reports"], pairing["scores"]) == ([None, None], [[121, 98]])
    assert ok(bob.put(0, 121, 98, game=0))["pairings"] == [pairing]
    assert problem(bob.put(0, 98, 121, game=0)) == FIXED
    assert problem(bob.put(0, reason="forfeit", winner=1)) == (403, "forbidden")
    bob.put(0, 0, 121)
    assert ok(organiser.void(0, game=1))["pairings"] == [pairing]


def test_a_player_takes_their_place_with_the_code_and_can_only_report(api):
    organiser, ann, _ = on_boards(api, "Ann", "Bob", club=unique("Pub"))
    stranger, code = organiser.holding(None), organiser.view()["room_code"]
    assert (stranger.view()["room_code"], api.get(f"/v1/codes/{code}")["name"]) == (None, "Tuesday")
    assert problem(stranger.send("join", {"name": "Bob"})) == (409, "wrong_phase")
    phone = organiser.join("bob", account(api, "Bob", "visitor").key, code=code)
    lost, phone = phone, organiser.join("Bob", code=code)
    assert problem(lost.put(0, 121, 0)) == (401, "unauthorized")
    assert problem(phone.send("withdraw")) == (403, "forbidden")
    phone.put(0, 100, 121)
    view = ok(ann.put(0, 100, 121))
    assert view["winner_name"] == "Bob"
    assert api.get("/v1/records", club=view["club"], name="Bob")["wins"] == 1


def test_no_place_is_taken_with_a_code_that_is_public_while_entries_need_approval(api):
    organiser, _ = on_boards(api, "Ann", approval=True, start=False)
    assert problem(organiser.holding(None).send("join", {"name": "Ann"})) == (409, "name_taken")


def test_copies_of_one_request_give_a_match_one_game(api):
    (organiser, *_), key = on_boards(api, *"AB", format="knockout", best_of=3), uuid4().hex
    at_once(*[lambda: ok(organiser.put(0, 121, 98, key=key))] * 4)
    assert organiser.view()["pairings"][0]["wins"] == [1, 0]


def test_home_puts_its_clubs_evening_right_without_the_organisers_token(api):
    organiser, *_ = on_boards(api, *"AB", club=unique("Pub"))
    anyone = organiser.holding(account(api, "Cy").key)
    assert problem(anyone._replace(api=api.away).put(0, 121, 98)) == (403, "forbidden")
    assert ok(anyone.put(0, 121, 98))["winner"] == 0


def test_a_named_member_plays_as_their_account_and_nobody_else_can_take_that_place(api):
    boss, ann, club = account(api.away, "Boss"), account(api.away, "Ann"), unique("Pub")
    ann.join(boss.host({}, club=club))
    organiser, handed, _ = on_boards(api.away, ann.name, "Bob", token=boss.key, club=club)
    body = {"name": ann.name, "code": organiser.view()["room_code"]}
    assert problem(organiser.holding(None).send("join", body))[0] == 409
    assert [x.view()["you"]["entrant"] for x in (handed, organiser.holding(ann.key))] == [0, 0]
    organiser.put(0, 121, 98)
    assert [row["source"] for row in ann.get("/v1/history")["items"]] == ["entered"]


def test_a_clubs_helper_runs_its_tournaments_for_as_long_as_they_are_one(api):
    boss, ann = account(api.away, "Boss"), account(api.away, "Ann")
    host = boss.host({}, club=unique("Pub"))
    ann.join(host)
    path = f"/v1/clubs/{host.view()['club_id']}/members"
    path += f"/{boss.get(path)['items'][0]['id']}"
    boss.send("PATCH", path, {"role": "helper"})
    organiser, *_ = on_boards(api.away, "A", "B", token=ann.key, club=host.view()["club"])
    assert ok(organiser.holding(boss.key).put(0, 121, 98))["you"]["organiser"]
    waiting, *_ = create(api.away, "A", "B", token=ann.key, club=host.view()["club"])
    boss.send("PATCH", path, {"role": "member"})
    for each in (organiser, organiser.holding(ann.key)):
        assert problem(each.put(0, 98, 121)) == (403, "forbidden")
    ok(ann.send("DELETE", "/v1/me"))
    assert waiting.holding(boss.key).post("start")["status"] == "playing"


def test_a_brackets_result_can_change_its_winner_until_a_later_game_depends_on_it(api):
    organiser, *_ = on_boards(api, *"ABCD", format="knockout")
    assert problem(organiser.put(2, 121, 0)) == (409, "wrong_phase")
    assert problem(organiser.put(3, 121, 0)) == (404, "pairing_not_found")
    assert problem(organiser.put(0, 121, 0, entrants=[0, 1])) == (409, "wrong_phase")
    organiser.put(0, 121, 90)
    organiser.put(1, 121, 90)
    assert ok(organiser.put(0, 90, 121))["pairings"][2]["entrants"] == [3, 1]
    assert ok(organiser.void(1))["pairings"][2]["entrants"] == [3, None]
    organiser.put(1, reason="forfeit", winner=1)
    ended = ok(organiser.put(2, 121, 90))
    assert (problem(organiser.put(0, 121, 90)), problem(organiser.void(0))) == (FIXED, FIXED)
    assert organiser.view() == ended
    mended = ok(organiser.put(0, 99, 121))
    assert [mended[name] for name in ("winner", "finished_at")] == [3, ended["finished_at"]]
    assert ok(organiser.void(2))["status"] == "playing"
    assert ok(organiser.put(0, 121, 90))["pairings"][2]["entrants"] == [0, 2]


def test_a_walkover_that_followed_from_a_typo_is_undone_with_it(api):
    organiser, *_ = on_boards(api, *"ABC", format="knockout", club=unique("Pub"))
    organiser.post("withdraw", {"entrant": 0})
    assert ok(organiser.put(0, 121, 90))["winner_name"] == "B"
    view = ok(organiser.put(0, 90, 121))
    assert view["winner_name"] == "C"
    assert api.get("/v1/standings", club=view["club"])["items"][0]["wins"] == 2


def test_a_game_of_a_match_is_corrected_unless_the_match_would_have_ended_sooner(api):
    organiser, *_ = on_boards(api, *"AB", format="knockout", best_of=3)
    key = uuid4().hex
    for scores, repeated in [((121, 1), key), ((121, 1), key), ((2, 121), None), ((3, 121), None)]:
        view = ok(organiser.put(0, *scores, key=repeated))
    assert (view["winner"], len(view["pairings"][0]["scores"])) == (1, 3)
    assert problem(organiser.put(0, 1, 121, game=0)) == FIXED
    assert invalid_fields(organiser.put(0, 1, 121, game=3)) == ["game"]
    scores = ok(organiser.put(0, 121, 9, game=0))["pairings"][0]["scores"]
    assert scores == [[121, 9], [2, 121], [3, 121]]
    assert ok(organiser.put(0, 121, 3))["winner"] == 0


def test_a_playoff_is_drawn_again_until_it_has_begun_and_then_only_the_rest_can_change(api):
    organiser, *_ = on_boards(api, *"ABCDE", playoff={})
    view = play_out(organiser, "round_robin")
    number = {tuple(x["entrants"]): n for n, x in enumerate(view["pairings"][:-1])}
    assert view["pairings"][-1]["entrants"] == [0, 1]
    assert ok(organiser.put(number[1, 2], 100, 121))["pairings"][-1]["entrants"] == [0, 2]
    assert play_out(organiser)["winner"] == 0
    assert problem(organiser.put(number[1, 2], 121, 100)) == FIXED
    view = ok(organiser.put(number[3, 4], 100, 121))
    assert (view["winner"], [line["name"] for line in view["standings"]]) == (0, [*"ACBED"])


def test_someone_withdrawn_before_their_last_score_was_in_gets_it_and_stays_gone(api):
    organiser, *_ = on_boards(api, "Ann", "Bob")
    assert organiser.post("withdraw", {"entrant": 0})["winner"] == 1
    assert problem(organiser.void(0)) == FIXED
    assert ok(organiser.put(0, 121, 98))["winner"] == 0
    (pairing,) = ok(organiser.void(0))["pairings"]
    assert (pairing["winner"], pairing["reasons"], pairing["corrected"]) == (1, ["forfeit"], True)


def test_boards_that_fall_silent_end_with_no_more_results_and_can_be_taken_up_again(local):
    organiser, *_ = on_boards(local.api, *"ABC", club="Pub")
    organiser.put(0, 121, 98)
    local.stay_down(local.service.settings.keep_idle_seconds + 1)
    local.service.jobs.add_standing_jobs()
    local.poll()
    assert [organiser.view()[name] for name in ("status", "winner")] == ["finished", None]
    assert len(local.api.get("/v1/history", club="Pub")["items"]) == 1
    assert ok(organiser.put(1, 121, 98))["status"] == "playing"


def test_online_the_organiser_corrects_only_what_is_not_in_play_rated_or_public(local):
    organiser, ann, _ = create(local.api, "Ann", "Bob", club="Pub", start=True)
    assert problem(organiser.put(0, 121, 98)) == (409, "wrong_phase")
    assert problem(ann.put(0, 121, 98)) == (403, "forbidden")
    (first := ann.game()).move("resign")
    local.poll()
    assert ok(organiser.void(0))["status"] == "playing"
    ann.game(after=first).move("resign")
    local.poll()
    assert ok(organiser.put(0, 121, 98))["winner"] == 0
    assert [row["scores"] for row in local.api.get("/v1/history", club="Pub")["items"]] == [
        [121, 98]
    ]
    boss = account(local.api, "Boss")
    for terms in ({}, {"rated": True, "club": "Pub"}):
        organiser, own = create(
            local.api, boss.name, {"bot": "random"}, token=boss.key, start=True, **terms
        )
        own.post("withdraw")
        local.poll()
        assert problem(organiser.put(0, 121, 98)) == FIXED
