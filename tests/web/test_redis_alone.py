"""On a service with no database the table has games, and no sign of anything else."""

import pytest
from playwright.sync_api import expect

from tests.support.processes import RedisServer, Server
from tests.web.conftest import QUICK_TO_OPEN
from tests.web.device import AWAY, Device

# How long the table waits to hear whether there is a database.
PATIENCE = 1800
PROBE, ONLINE_BOTS = "**/v1/service", "**/v1/players?*"


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    redis = RedisServer(tmp_path_factory.mktemp("redis"))
    folder = tmp_path_factory.mktemp("alone")
    server = Server(folder, command=QUICK_TO_OPEN, redis_url=redis.url, database_url=None)
    yield server.api
    server.kill()
    redis.kill()


@pytest.fixture
def device(browser, alone):
    device = Device(browser, alone, **AWAY)
    device.context.add_init_script(f"held.push({PATIENCE})")
    device.expected_failures.append("status of 501")
    yield device
    device.context.close()
    assert device.faults == []


def test_a_whole_game_is_played_with_no_word_of_what_is_not_kept(device):
    device.open()
    device("[name=company][value=host]").check()
    expect(device("#tournament-choice")).to_be_hidden()
    device.choose("#open-instructions")
    words = device("body").inner_text().lower()
    assert "how to play" in words
    absent = ("statistics", "tournament", "online", "television", "account", "sign in")
    assert [x for x in absent if x in words] == []
    device.press("#instructions [type=submit]")

    device.start("Ann", company="computer", game="classic 61")
    assert device.play_until()["result"]["reason"] == "target"
    expect(device("#open-review")).to_be_visible()
    for quiet in "#uncounted", "#results-note", "#connection":
        expect(device(quiet)).to_be_empty()


def test_games_can_be_watched_but_nobody_sought_or_ranked(device, alone):
    ann, _ = alone.create("Ann", "Bob", public=True)
    device.open()
    expect(device("#open-meeting")).to_have_text("Watch a game")
    device.choose("#open-meeting")
    expect(device(f"#Watch-{ann.game_id}")).to_be_visible()
    expect(device("#seek:visible, #meeting-pages:visible")).to_have_count(0)
    device.press(f"#Watch-{ann.game_id}")
    expect(device("#table .name")).to_have_text(["Bob", "Ann"])


def test_nothing_that_could_move_is_shown_until_the_service_has_answered(device):
    waiting = []
    device.page.route(PROBE, lambda route: waiting.append(route))
    device.page.goto(device.api.url)
    expect(device("#levels [value=expert]")).to_be_attached()
    device.wait_until(lambda: waiting)
    expect(device("#menu:visible, #open-statistics:visible, #new-game:visible")).to_have_count(0)
    waiting.pop().continue_()
    expect(device("#menu:visible, #new-game:visible")).to_have_count(2)
    expect(device("#open-statistics")).to_have_count(0)


def test_a_remembered_tournament_is_passed_over_and_a_link_to_one_is_explained(device):
    old = "A" * 16
    preferences = {"player": "Ann", "company": "host", "players": "tournament"}
    device.come_back("localStorage", entries=[{"id": old}], tournament=old, preferences=preferences)
    expect(device("#start")).to_have_text("Start")
    expect(device("[name=players][value='2']")).to_be_checked()
    expect(device("#resume-tournament")).to_be_hidden()
    expect(device("#menu-error")).to_be_empty()
    device.page.goto(f"{device.api.url}/#tournament/{old}")
    expect(device("#menu-error")).to_have_text("There are no tournaments here.")


def test_a_database_that_is_stuck_or_away_holds_up_no_game(browser, api):
    device, waiting = Device(browser, api), []
    device.expected_failures.append("status of 503")
    device.page.route(ONLINE_BOTS, lambda route: waiting.append(route))
    device.open()
    device.wait_until(lambda: waiting)
    waiting[0].fulfill(status=503, json={"code": "unavailable"})
    device.start("Ann")
    device.settle()
    expect(device("#open-statistics")).to_be_visible()
    expect(device("#connection")).to_be_empty()
    assert (len(waiting), device.faults) == (1, [])
    device.context.close()
