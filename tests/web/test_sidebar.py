import pytest
from playwright.sync_api import expect

from muggins_engine import card_name
from tests.support.api import play_until
from tests.support.deals import HANDS, PLAY, SETUP, at_count, at_discard, at_play
from tests.web.device import GROUP_PAUSE


def test_count_on_shows_and_speaks_each_group_and_then_adds_the_points(table, api):
    ann, _ = at_count(api)
    table.sit(ann)
    table.choose("#set-count")
    expect(table("#me .score")).to_have_text("11")
    groups = next(each for each in ann.events() if each["type"] == "scored" and each["points"] == 8)
    expected = [(each["say"], sorted(each["cards"]), "3") for each in groups["combinations"]]
    assert len(expected) == 3
    assert [(each["text"], each["lit"], each["score"]) for each in table.spoken()[:3]] == expected


def test_the_computers_count_is_shown_group_by_group(table, api):
    [ann] = api.create("Ann", {"bot": "club"}, rules="family_six", setup=SETUP)
    table.sit(ann)
    table.play_until(lambda view: view["deal_number"] == 2)
    counts = [each for each in ann.events() if each.get("source") == "hand" and each["seat"] == 1]
    groups = [sorted(each["cards"]) for each in counts[-1]["combinations"]]
    assert len(groups) > 1
    lit = [each["lit"] for each in table.spoken()]
    assert lit[lit.index(groups[0]) :][: len(groups)] == groups


def test_quick_pace_speaks_faster_and_sound_off_not_at_all(device, api):
    ann, bob = at_play(api)
    device.step(device.sit(ann))
    device.choose("[value=quick]")
    bob.move("play", card="8C")
    view = device.settle()
    device.choose("#set-sound")
    device.step(view)
    normal, quick = device.spoken()
    assert quick["text"].startswith("Bob plays the eight of clubs")
    assert quick["rate"] > normal["rate"]


def test_the_name_and_settings_are_saved_on_the_device(device):
    device.start("Ann", game="classic 121")
    device.settle()
    for option in ("#set-count", "#set-sound", "[value=quick]"):
        device.choose(option)
    device.choose("#new-game")
    device.press("[value=leave]")
    expect(device("#menu")).to_be_visible()
    later = device.context.new_page()
    later.goto(device.api.url)
    expect(later.locator("[name=player]")).to_have_value("Ann")
    for chosen in ("[value='classic 121']", "[value=quick]", "#set-count"):
        expect(later.locator(chosen)).to_be_checked()
    expect(later.locator("#set-sound")).not_to_be_checked()


def test_instructions_neither_pause_nor_reset_the_game(table, api):
    ann, bob = at_play(api, 1)
    table.sit(ann)
    table.choose("#open-instructions")
    bob.move("play", card="TD")
    expect(table("#count")).to_have_text("Count 20")
    expect(table("#instructions")).to_be_visible()
    table.page.keyboard.press("Escape")
    expect(table("#instructions")).to_be_hidden()
    table.choose("#open-instructions")
    table.press("#instructions button")
    assert table.step(table.settle())["count"] == 24


def test_new_game_asks_before_giving_a_game_up(table, api):
    ann, _ = at_play(api)
    table.sit(ann)
    table.choose("#new-game")
    table.press("[value=stay]")
    assert table.step(table.settle())["result"] is None
    table.choose("#new-game")
    table.press("[value=leave]")
    expect(table("#menu")).to_be_visible()
    assert table.wait_until(lambda: ann.view()["result"])["reason"] == "resigned"


def test_trivia_that_was_left_for_the_menu_does_not_open_its_game(device):
    device.open()
    device("[name=player]").fill("Ann")
    device.press("#start")
    expect(device("#trivia")).to_be_visible()
    device.choose("#new-game")
    device.press("[value=leave]")
    # Ends the trivia, as its timer would.
    device("#trivia").dispatch_event("click")
    device.choose("#open-statistics")
    expect(device("#record table, #record p:not(.aside)").first).to_be_visible()
    assert len(device.operations) == 8, "the service, bots twice, the game, leaving, results thrice"
    expect(device("#menu")).to_be_visible()


def test_a_hint_lights_the_best_cards_and_gives_the_reason(table, api):
    ann, _ = at_discard(api)
    table.sit(ann)
    best = api.get(f"{ann.path}/hint", token=ann.token)["choices"][0]
    table.choose("#sidebar-hint")
    expect(table("#notice-text")).to_have_text(best["reason"])
    assert all(card_name(card) in best["reason"] for card in best["cards"])
    table.press("#close-notice")
    expect(table("#notice-text")).to_be_empty()
    for marked in ("#hand .lit", "#hand [aria-label$=hinted]"):
        assert sorted(table.cards(marked)) == sorted(best["cards"])


def test_the_instructions_cover_every_option_and_what_follows_a_game(device):
    device.open()
    terms = [
        "Count",
        "Sound",
        "Notify",
        "Pace",
        "Hints",
        "Game statistics",
        "Play online",
        "Your tournaments",
        "Your club",
        "Your account",
        "Say",
        "New Game",
    ]
    terms += ["If someone goes quiet", "Luck & Skill"]
    terms += ["Review the game", "Study a game", "Play Again", "Tournaments", "On real boards"]
    terms += ["On a television", "Online bots"]
    expect(device("#instructions dt")).to_have_text(terms)


def test_count_switched_off_during_the_computers_count_leaves_the_rest_to_the_player(table, api):
    # Ann deals, so the computer counts first. Whichever cards it keeps, they score.
    deal = {"hands": [HANDS[0], ["5D", "5H", "5S", "JD", "JC", "JS"]], "starter": "7D"}
    setup = {"dealer": 0, "deals": [deal]}
    [ann] = api.create("Ann", {"bot": "club"}, rules="family_six", setup=setup)
    play_until([ann], lambda view: view["phase"] == "play" and len(view["you"]["hand"]) == 1)
    play_until([ann], lambda view: view["you"]["actions"] == ["play"])
    table.sit(ann)
    table.choose("#set-count")
    table.hold(GROUP_PAUSE)
    table.press("#hand .glow")
    expect(table("#counted li").nth(1)).to_be_visible()
    expect(table("#counted .heading")).to_contain_text("Club")
    table.choose("#set-count")
    table.press("#board")
    show = table.settle()["show"]
    assert (show["seat"], show["source"], show["claimed"]) == (0, "hand", [])


@pytest.mark.parametrize("switches", [2, 3])
def test_count_does_what_its_switch_shows_however_it_was_switched_offline(table, api, switches):
    ann, bob = at_play(api, len(PLAY) - 1, muggins=False)
    table.sit(ann)
    table.go_offline()
    for _ in range(switches):
        table.choose("#set-count")
    bob.move("play", card="8C")
    table.go_offline(False)
    is_on = switches % 2 == 1
    expect(table("#counted .heading")).to_contain_text("Bob" if is_on else "Your hand")
    assert table.settle()["sides"][0]["score"] == (11 if is_on else 3)


def test_a_seat_that_the_service_was_counting_for_obeys_the_switch(table, api):
    ann, _ = api.create({"name": "Ann", "auto": {"count": True}}, "Bob", setup=SETUP)
    table.sit(ann)
    table.wait_until(lambda: not ann.view()["you"]["auto"]["count"])


def test_classic_starts_at_a_level_that_calls_muggins_and_each_level_says_if_it_does(device):
    device.open()
    expect(device("[value=novice]")).to_be_checked()
    expect(device("#level-note")).to_contain_text("Keeps the points it can see")
    device("[value='classic 61']").check()
    expect(device("[value=club]")).to_be_checked()
    expect(device("#level-note")).to_contain_text("It calls muggins")
    device("[value=random]").check()
    expect(device("#level-note")).to_contain_text("It never calls muggins")
    device("#menu [value=family]").check()
    expect(device("[value=novice]")).to_be_checked()
    device.start("Ann", game="classic 61")
    assert device.settle()["seats"][1]["bot"] == "random"


def test_before_any_tap_the_commentary_does_not_wait_for_speech_that_will_never_come(device, api):
    ann, bob = at_play(api, 1)
    device.sit(ann)
    device.page.evaluate("speechSynthesis.speak = () => { throw new Error('asked to speak') }; 0")
    bob.move("play", card="TD")
    assert device.settle()["count"] == 20
