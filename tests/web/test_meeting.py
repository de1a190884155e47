"""Finding an opponent, inviting one, watching, profiles and the leaderboard."""

import re

from playwright.sync_api import expect

from tests.support.api import Player, play_past_discards, play_until, unique
from tests.support.deals import at_play
from tests.support.processes import wait_for
from tests.web.accounts import PASSWORD, come_back_as, fill_in, register
from tests.web.strangers import find, go_online, play_rated, seek
from tests.web.test_tabs import hide


def test_a_guest_at_home_seeks_stops_is_called_back_and_keeps_statistics_by_name(device, api):
    name, stranger = unique("Ann"), register(api, "Bob", "visitor")
    device.open()
    device("[name=player]").fill(name)
    go_online(device)
    find(device)
    with device.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        device.press("#stop-seeking")
    assert api.send("POST", "/v1/seek", {"wait": 0}, token=stranger["key"]).status_code == 204
    api.send("DELETE", "/v1/seek", token=stranger["key"])

    # Nobody comes at first, and then the answer with the game is lost.
    tries = device.hold_requests("**/v1/seek", times=3)
    device.expected_failures.append("net::ERR_")
    find(device)
    hide(device)
    device.wait_until(lambda: tries)
    tries[0].fulfill(status=204)
    device.wait_until(lambda: len(tries) == 2)
    api.send("POST", "/v1/seek", {"wait": 0}, token=stranger["key"])
    assert tries[1].fetch().status == 201
    tries[1].abort()
    device.wait_until(lambda: len(tries) == 3)
    assert len({each.request.headers["idempotency-key"] for each in tries[1:]}) == 1
    tries[2].continue_()
    expect(device.page).to_have_title("Your opponent is here · Muggins")
    hide(device, False)
    expect(device("#opponents .name")).to_have_text(stranger["name"])

    api.send("DELETE", "/v1/seek", token=stranger["key"])
    expect(device("#who-left")).to_contain_text("never came")
    expect(device("#final")).to_have_text("It counts for nobody.")
    expect(device("#again")).to_be_hidden()
    device.press("#seek-again")
    expect(device("#seeking")).to_be_visible()
    with device.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        device.press("#leave-meeting")

    device.start(name)
    assert device.key() is None
    assert device.moves.count("players") == 1
    play_until([device.player], lambda view: view["phase"] == "play")
    device.player.move("resign")
    device.choose("#open-statistics")
    expect(device("#recent tbody tr")).to_have_count(1)


def test_a_rated_game_needs_an_account_and_shows_ratings_and_their_change(device, api):
    name, rival = unique("Ann"), register(api, "Bob")
    device.open()
    go_online(device)
    device("[name=seeker]").fill(name)
    device("[name=terms][value=classic]").check()
    device("[name=rated]").check()
    device.press("#find")
    device.press("#to-keep")
    fill_in(device, new_password=PASSWORD)
    device.press("#code-is-kept")
    device.page.keyboard.press("Escape")
    find(device)
    seek(api, rival["key"], rated=True, rules={"preset": "classic", "target": 121})
    expect(device("#table .plate small")).to_contain_text(["1500?", "1500?"])
    device.note_seat()
    device.player.move("resign")

    expect(device("#rating-change")).to_be_visible()
    value = round(api.get("/v1/me", token=device.key())["rating"]["value"])
    assert device.read("#rating-change") == f"Your rating: {value}? (\u2212{1500 - value})"
    device.press(f"#profiles a:has-text('{rival['name']}')")
    expect(device("#profile > .tiles >> nth=0").locator("dd")).to_have_text(["1", "1", "0"])


def test_a_rated_refusal_and_a_win_that_gains_nothing_are_explained(device, api):
    rival, detail = register(api, "Bob"), "Five rated games have begun without you"
    come_back_as(device, register(api))
    go_online(device)
    device("[name=rated]").check()
    refusal = {"status": 409, "json": {"code": "limit_reached", "detail": detail}}
    device.page.route("**/v1/seek", lambda route: route.fulfill(**refusal), times=1)
    find(device)
    expect(device("#meeting-error")).to_have_text(f"{detail}.")

    find(device)
    loser = seek(api, rival["key"], rated=True)
    expect(device("#table")).to_be_visible()
    device.note_seat()
    play_past_discards(sorted([device.player, loser], key=lambda each: each.view()["you"]["seat"]))
    loser.move("resign")
    expect(device("#rating-change")).to_contain_text("no change, since it ended before the first")


def test_a_second_tab_takes_the_seek_over(device, api):
    come_back_as(device, register(api))
    go_online(device)
    find(device)
    elsewhere = {"wait": 0, "clock": {"seconds": 4321}}

    def has_taken_over():
        api.send("POST", "/v1/seek", elsewhere, token=device.key())
        return "in another tab" in device("#meeting-error").inner_text()

    wait_for(has_taken_over)
    expect(device("#find")).to_be_enabled()


def test_the_leaderboard_leads_to_a_profile_and_an_invitation_that_is_accepted(new_device, api):
    ann, bob = register(api), register(api, "<b>Bob #1?")
    for loser in (0, 1):
        play_rated(api, ann, bob, loser)
    for _ in range(11):
        winner, quitter = (register(api, kind="bot") for _ in range(2))
        [host] = api.create(
            quitter["name"], {"invite": winner["name"]}, rated=True, token=quitter["key"]
        )
        Player(api, host.game_id, winner["key"]).move("accept")
        host.view(), host.move("resign")
    device, other = new_device(), new_device()
    come_back_as(device, ann)
    go_online(device)
    device("[name=whom][value=named]").check()
    device("[name=invited]").fill(unique("Nobody"))
    device.expected_failures.append("status of 4")
    device.press("#find")
    expect(device("#meeting-error")).to_contain_text("registered by that name")

    device.press("#meeting-pages :text('Leaderboard')")
    device("[name=kind][value=bot]").check()
    expect(device("#meeting-players tbody .tag")).to_have_count(20)
    expect(device("#meeting-players")).to_contain_text(re.compile(r"\d="))
    device.press("#meeting-players .more")
    expect(device("#meeting-players tbody tr").nth(21)).to_be_visible()
    device("[name=kind][value=person]").check()
    device.press(device.page.get_by_role("link", name=bob["name"]))
    expect(device("#profile h3")).to_have_text(bob["name"])
    expect(device("#profile > .tiles >> nth=0").locator("dd")).to_have_text(["2", "1", "1"])
    expect(device("#profile svg").first).to_have_accessible_name(re.compile("Rating over 2 games"))

    device.press("#invite")
    device("[name=rated]").check()
    device.press("#find")
    device.skip_trivia()
    come_back_as(other, bob)
    go_online(other)
    other.press("#meeting-invitations button")
    other.press("#accept")
    expect(device("#opponents .name")).to_have_text(bob["name"])
    assert device.settle()["rated"]


def test_a_game_is_watched_to_its_end_and_ones_own_seat_is_kept(device, api):
    own, _ = at_play(api)
    device.sit(own)
    players = api.create(unique("Cy"), unique("Di"), public=True)
    game_id = players[0].game_id
    go_online(device)
    device.press("#meeting-pages :text('Watch')")
    device.press(f"#Watch-{game_id}")
    expect(device("#watching-link")).to_have_attribute("href", f"{api.url}/#game/{game_id}")
    device.page.reload()
    expect(device("#spectating")).to_be_visible()
    view = play_until(players, lambda view: view["phase"] == "play" and view["pile"])
    expect(device(f"#table[data-seq='{view['seq']}']")).to_be_visible()
    assert (device.cards("#pile .card"), device.cards("#hand .card")) == (view["pile"], [])
    players[0].move("say", phrase="oops")
    expect(device("#me .bubble")).to_have_text("Oops!")
    expect(device("#open-phrases")).to_be_hidden()

    players[1].move("resign")
    expect(device("#winner")).to_contain_text(view["seats"][0]["name"])
    device.press("#open-review")
    device.page.keyboard.press("Escape")
    next_id = players[0].move("rematch")["game"]["id"]
    device.press("#again:text('Watch the next game')")
    expect(device.page).to_have_url(f"{api.url}/#game/{next_id}")
    device.choose("#new-game")
    device.press("#resume")
    assert device.settle()["phase"] == "play"
    expect(device("#spectating")).to_be_hidden()


def test_an_open_table_is_joined_from_the_lobby(device, api):
    [host] = api.create(unique("Cy"), {}, public=True)
    device.open()
    go_online(device)
    device.press(f"#Join-{host.game_id}")
    expect(device("#whose-game")).to_contain_text("Cy")
    device.start("Ann")
    assert device.settle()["id"] == host.game_id


def test_a_guest_follows_a_link_to_invite_someone_who_declines(device, api):
    bob = register(api, "Bob")
    device.page.goto(f"{api.url}/#invite/{bob['name']}")
    device("[name=seeker]").fill("Ann")
    device("[name=terms][value=family]").check()
    device("[name=public]").uncheck()
    device.press("#find")
    device.skip_trivia()
    view = device.player.view()
    assert (view["rules"]["preset"], view["public"], view["rated"]) == ("family", False, False)
    api.post(f"{device.player.path}/decline", {}, token=bob["key"])
    expect(device("#menu-error")).to_contain_text("declined to play")
