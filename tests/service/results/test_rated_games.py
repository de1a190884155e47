from contextlib import suppress
from functools import reduce

import httpx
import pytest

from muggins_service.people.rating import Rating
from muggins_service.results.rating_model import after_game, house_rating, win_chance
from tests.support.api import at_once, invalid_fields, ok, play_until, problem
from tests.support.doomed import dying_at
from tests.support.hosting import account, concede_after_a_show
from tests.support.processes import wait_for
from tests.support.tournaments import create

NEW = {"value": 1500, "deviation": 100, "games": 0, "provisional": True}
CLUB = {"bot": "club"}


def rating(player, **query):
    return player.get("/v1/me", **query)["rating"]


def after_losses(games):
    club = house_rating("six_card", "club")
    return reduce(lambda own, _: after_game(club, own)[1], range(games), Rating())


def test_a_game_moves_a_newcomer_by_less_than_experts_lead_over_club():
    won, lost = after_game(Rating(), Rating())
    assert 20 < won.value - 1500 == pytest.approx(1500 - lost.value)
    assert won.value < 1530 < house_rating("six_card", "expert").value
    assert win_chance(Rating(1900, 0), Rating(1500, 0)) == pytest.approx(10 / 11)
    # The library moves each rating in proportion to how surprising `win_chance` finds the result.
    strong, weak = Rating(1600, 50), Rating(1500, 30)
    gain, loss = after_game(strong, weak)[0].value - 1600, 1600 - after_game(weak, strong)[1].value
    assert loss / (gain + loss) == pytest.approx(win_chance(strong, weak), abs=1e-4)


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"seats": [CLUB, CLUB]}, "seats"),
        ({"seats": [{"name": "Bob"}]}, "seats.1.name"),
        ({"rules": {"target": 61}}, "rules.target"),
        ({"rules": {"concession": "plain"}}, "rules.concession"),
        ({"allow": {"hints": True}}, "allow.hints"),
        ({"setup": {"seed": "s"}}, "setup"),
        ({"first_dealer": 0}, "first_dealer"),
        ({"recorded": False}, "recorded"),
        ({"on_leave": "expert"}, "on_leave"),
    ],
)
def test_a_rated_game_is_between_two_known_players_on_fair_terms(api, asked, field):
    ann = account(api, "Ann")
    body = asked | {"rated": True, "seats": [{"name": ann.name}, *asked.get("seats", [CLUB])]}
    assert invalid_fields(ann.send("POST", "/v1/games", body)) == [field]


def test_a_dealt_game_moves_both_ratings_however_it_ends_and_a_rematch_invites(api):
    ann, robot = account(api, "Ann"), account(api, "Robot", "bot")
    host = ann.host({}, rated=True)
    code = host.view()["code"]
    assert problem(api.send("POST", "/v1/join", {"code": code, "name": "Cy"})) == (403, "forbidden")
    guest = api.join(code, robot.name, token=robot.key)
    view = guest.view()
    assert (view["rated"], [seat["rating"] for seat in view["seats"]]) == (True, [NEW, NEW])
    assert problem(guest.request("GET", "hint")) == (403, "not_allowed")
    play_until([host, guest], lambda view: view["deal_number"] > 1)
    guest.move("leave")
    won, lost = after_game(Rating(), Rating())
    assert (rating(ann), rating(robot)) == (won.as_json(), lost.as_json())
    assert rating(ann, deal="family_five") == NEW
    assert api.get("/v1/players", name=robot.name)["items"][0]["rating"] == lost.as_json()
    rows = [api.get("/v1/history", name=each.name, verified=True)["items"] for each in (ann, robot)]
    change = round(won.value - 1500, 1)
    assert [row["rating_change"] for (row,) in rows] == [change, -change]

    host, guest = ann.challenge(robot, rated=True)
    host.view(), host.move("resign")
    following = host.move("rematch")["game"]
    assert (following["rated"], following["seats"][1]["invited"]) == (True, True)
    assert following["seats"][0]["rating"] == rating(ann)
    guest.in_game(following["id"]).move("decline")
    assert rating(ann)["games"] == rating(robot)["games"] == 2


def test_a_house_bot_never_moves_and_a_casual_game_moves_nobody(api):
    ann = account(api, "Ann")
    play_until([ann.host(CLUB, rules={"target": 61})])
    assert api.get("/v1/history", name=ann.name, verified=True)["items"][0]["rating_change"] is None
    for _ in range(2):
        game = ann.host(CLUB, rated=True)
        assert game.view()["seats"][1]["rating"] == NEW | {"deviation": 0, "provisional": False}
        game.move("resign")
    assert rating(ann) == after_losses(2).as_json()


def test_games_that_end_at_one_moment_on_several_workers_each_count_once(api, other_api):
    ann = account(api, "Ann")
    games = [ann.host(CLUB, rated=True).through(each) for each in (api, other_api) * 6]
    at_once(*(lambda game=game: game.move("resign") for game in games))
    assert rating(ann) == after_losses(12).as_json()


@pytest.mark.parametrize("function", ["results.ledger:move_ratings", "results.sums:add"])
def test_a_game_counts_once_if_its_worker_dies_before_or_after_rating_it(start_server, function):
    server = start_server(command=dying_at(function))
    ann = account(server.api, "Ann")
    with pytest.raises(httpx.TransportError):
        ann.host(CLUB, rated=True).move("resign")

    def history():
        with suppress(httpx.TransportError):
            return ann.get("/v1/history", name=ann.name, verified=True)["items"]

    (row,) = wait_for(history)
    expected = after_losses(1)
    assert (rating(ann), row["rating_change"]) == (
        expected.as_json(),
        round(expected.value - 1500, 1),
    )


def test_the_leaderboard_keeps_people_and_bots_apart_and_loses_whoever_is_erased(start_server):
    api = start_server().api
    ann, bob, robot = account(api, "Ann"), account(api, "Bob"), account(api, "Robot", "bot")
    concede_after_a_show(ann.challenge(bob, rated=True))
    organiser, _ = create(api, ann.name, {"invite": robot.name}, rated=True, token=ann.key)
    organiser.holding(robot.key).post("accept")
    organiser.post("start")
    concede_after_a_show([organiser.holding(each.key).game() for each in (robot, ann)])

    def board(**query):
        pages = api.pages("/v1/leaderboard", limit=2, **query)
        return [(row["place"], row["name"]) for page in pages for row in page]

    assert (board(), board(kind="bot")) == ([(1, ann.name), (2, bob.name)], [(1, robot.name)])
    assert board(kind="all") == [(1, robot.name), (2, ann.name), (3, bob.name)]
    assert board(deal="family_five") == []
    before, in_play = rating(bob), ann.challenge(bob, rated=True)
    in_play[0].view()
    ok(ann.send("DELETE", "/v1/me"))
    assert (in_play[1].view()["result"]["winner"], rating(bob)["games"]) == (1, before["games"] + 1)
    assert board() == [(1, bob.name)]


def test_an_app_cannot_delete_a_rated_game_in_play(api):
    app, ann = account(api, "Chat", "app"), account(api, "Ann")
    game, *_ = app.run({"invite": ann.name}, CLUB, rated=True)
    ann.at(game).move("accept")
    assert (problem(game.request("DELETE")), rating(app)) == ((403, "forbidden"), None)


def test_a_rated_game_cannot_be_walked_away_from_or_picked_for_its_first_deal(api):
    ann = account(api, "Ann")
    game = ann.host(CLUB, rated=True, rules="classic")
    view = game.view()
    assert (view["phase"], view["clock"]["seconds"]) == ("discard", 3 * 24 * 3600)
    assert problem(game.send("seat", auto={"cut": False})) == (403, "not_allowed")
    game.move("resign")
    assert game.move("rematch")["game"]["first_dealer"] is None


def test_an_organiser_cannot_drain_the_rating_of_an_entrant_who_is_away(api):
    ann = account(api, "Ann")
    terms = {"rated": True, "games": 2, "clock": {"seconds": 1}}
    (organiser,) = create(api, {"invite": ann.name}, CLUB, **terms)
    organiser.holding(ann.key).post("accept")
    assert invalid_fields(organiser.send("start", {"games": 1000})) == ["games"]
    organiser.post("start")
    assert (organiser.finished()["standings"][0]["spread"], rating(ann)) == (20, NEW)
