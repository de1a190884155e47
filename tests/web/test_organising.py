"""The organiser's choices and say in who enters, pairs online, and finding a tournament again."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.api import unique
from tests.support.tournaments import create
from tests.web.accounts import come_back_as, register
from tests.web.device import AWAY, PHONE
from tests.web.evenings import (
    TELEVISION,
    at_the_table,
    attend,
    begin_organising,
    entrants_of,
    get_a_code,
    join_by_code,
    link_to,
    press_for,
)


def test_the_terms_are_as_chosen_and_the_organiser_decides_who_is_in(new_device, api):
    ann, screen = new_device(timezone_id="Asia/Tokyo"), new_device(**TELEVISION)
    club, day = unique("Harbour"), (datetime.now(UTC) + timedelta(days=3)).date()
    begin_organising(ann, "Ann")
    ann.press("#more-choices-title")
    ann("[name=club]").select_option("new")
    ann("[name=new-club]").fill(club)
    ann("[name=approval]").check()
    ann("[name=clock]").select_option("300")
    ann("[name=starts-at]").fill(f"{day}T19:30")
    ann("#games-planned").select_option("2")
    evening = get_a_code(ann)
    bob, _ = evening.join("Bob"), evening.join("Spam")
    view = bob.view()
    assert view["starts_at"].startswith(f"{day}T10:30")
    assert (view["club"], view["games"], view["allow"]["hints"]) == (club, 2, False)
    assert (view["clock"]["seconds"], view["clock"]["on_timeout"]) == (300, "autoplay")

    screen.page.goto(link_to(evening, "watch"))
    expect(screen("#entrants li")).to_have_text(["Ann"])
    press_for(ann, "Approve", "Bob")
    expect(screen("#entrants li")).to_have_text(["Ann", "Bob"])
    press_for(ann, "Refuse", "Spam")
    press_for(ann, "Remove", "Bob")
    ann.press("[value=withdraw]")
    expect(screen("#entrants li")).to_have_text(["Ann"])
    press_for(ann, "Let in", "Bob")
    ann.press("#set-open")
    expect(screen("#way-in")).to_be_hidden()
    expect(ann("#room-code")).to_contain_text(view["code"][:3])

    expect(ann("#start-time")).to_have_value(f"{day}T19:30")
    ann("#start-time").fill(f"{day}T20:00")
    ann.press("#set-time")
    expect(ann("#tournament-terms")).to_contain_text("20:00")
    ann.press("#cancel-time")
    expect(screen("#tournament-terms")).not_to_contain_text("Starts")
    ann.press("#start-tournament")
    ann.press("#play-now")
    at_the_table(ann)
    expect(ann("#clock")).to_contain_text("time")
    expect(ann("#sidebar-hint")).to_be_disabled()

    ann.choose("#open-tournament")
    ann.press("#show-players")
    ann.press("#set-open")
    expect(screen("#tournament-terms")).to_contain_text("To enter")
    evening.join("Cy")
    expect(ann("#show-players")).to_have_text("Players: 1 to approve")
    press_for(ann, "Approve", "Cy")
    expect(ann("#redrawn")).to_contain_text("Cy\u2069 came late")
    assert entrants_of(evening) == ["Ann", "Bob", "Cy"]


def test_a_pair_enters_from_two_devices_and_plays_two_computers(new_device):
    ann, bob = new_device(**PHONE), new_device(**AWAY)
    begin_organising(ann, "Ann")
    ann.press("#more-choices-title")
    ann("[name=partners]").check()
    evening = get_a_code(ann)
    ann("#entrant-partner").fill("Bob")
    ann.press("#enter-button")
    expect(ann("#tournament-news")).to_contain_text("once \u2068Bob\u2069 has joined")
    ann.press("#add-bot")
    join_by_code(bob, evening.view()["code"], "Bob")
    expect(ann("#field-size")).to_have_text("2 pairs")
    ann.press("#start-tournament")
    for device in (ann, bob):
        device.press("#play-now")
    assert [at_the_table(each)["you"]["seat"] % 2 for each in (ann, bob)] in ([0, 0], [1, 1])
    expect(ann("#opponents .plate:has-text('Partner') .name")).to_have_text("Bob")
    bob.player.move("resign")
    expect(ann("#winner")).to_contain_text("Novice 2")


def test_a_finished_tournament_is_found_again_and_an_online_result_put_right(device, api):
    organiser, _, bob = create(api, "Ann", "Bob", start=True)
    attend(device, organiser=organiser)
    bob.game().move("resign")
    expect(device("#champion .name")).to_have_text("Ann")
    device.press("#leave-hall")
    device.page.reload()
    device.choose("#open-tournaments")
    device.press("#tournament-list li:has-text('Won by') button")
    device.press(".correct")
    device("#result-winner label:has-text('Bob') input").check()
    device.press("#walkover")
    expect(device("#champion .name")).to_have_text("Bob")


def test_an_account_runs_its_tournaments_from_any_device_but_a_visitor_has_no_club(new_device, api):
    device, ann, club = new_device(**AWAY), register(api), unique("Harbour")
    terms = {"club": club, "play": "boards", "start": True}
    organiser, *_ = create(api.away, "Bob", "Cy", token=ann["key"], **terms)
    club_id = organiser.view()["club_id"]
    come_back_as(device, register(api, kind="visitor"))
    device.page.goto(f"{api.url}/#organise/{club_id}")
    expect(device("#organise-error")).to_contain_text("owner and helpers")
    expect(device("#club-note")).to_contain_text("Your account")
    expect(device("#club-choice")).to_be_hidden()

    come_back_as(device, ann)
    device.choose("#open-tournaments")
    device.press("#tournament-list button")
    device.press("#round-games button >> nth=0")
    device.press("#neither-came")
    expect(device("#games .tag")).to_have_text(["absent", "absent"])
    device.page.goto(f"{api.url}/#organise/{club_id}")
    expect(device("[name=club] :checked")).to_have_text(club)
    device.page.goto(f"{api.url}/#organise/")
    expect(device("[name=new-club]")).to_be_visible()
