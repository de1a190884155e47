from playwright.sync_api import expect

from tests.support.deals import SETUP, at_count, at_discard, at_play


def test_count_on_shows_and_speaks_each_group_and_then_adds_the_points(device, api):
    ann, _ = at_count(api)
    device.sit(ann)
    device.choose("#set-count")
    expect(device("#me .score")).to_have_text("11")
    groups = next(each for each in ann.events() if each["type"] == "scored" and each["points"] == 8)
    expected = [(each["say"], sorted(each["cards"]), "3") for each in groups["combinations"]]
    assert len(expected) == 3
    assert [(each["text"], each["lit"], each["score"]) for each in device.spoken()[:3]] == expected


def test_the_computers_count_is_shown_group_by_group(device, api):
    [ann] = api.create("Ann", {"bot": "expert"}, rules="family_six", setup=SETUP)
    device.sit(ann)
    device.play_until(lambda view: view["deal_number"] == 2)
    counts = [each for each in ann.events() if each.get("source") == "hand" and each["seat"] == 1]
    groups = [sorted(each["cards"]) for each in counts[-1]["combinations"]]
    assert len(groups) > 1
    lit = [each["lit"] for each in device.spoken()]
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


def test_instructions_neither_pause_nor_reset_the_game(device, api):
    ann, bob = at_play(api, 1)
    device.sit(ann)
    device.choose("#open-instructions")
    bob.move("play", card="TD")
    expect(device("#count")).to_have_text("Count 20")
    expect(device("#instructions")).to_be_visible()
    device.page.keyboard.press("Escape")
    expect(device("#instructions")).to_be_hidden()
    device.choose("#open-instructions")
    device.press("#instructions button")
    assert device.step(device.settle())["count"] == 24


def test_new_game_asks_before_giving_a_game_up(device, api):
    ann, _ = at_play(api)
    device.sit(ann)
    device.choose("#new-game")
    device.press("[value=stay]")
    assert device.step(device.settle())["result"] is None
    device.choose("#new-game")
    device.press("[value=leave]")
    expect(device("#menu")).to_be_visible()
    assert ann.view()["result"]["reason"] == "resigned"


def test_trivia_that_was_left_for_the_menu_does_not_open_its_game(device):
    device.open()
    device("[name=player]").fill("Ann")
    device.press("#start")
    expect(device("#trivia")).to_be_visible()
    device.choose("#new-game")
    # Ends the trivia, as its timer would.
    device("#trivia").dispatch_event("click")
    device.choose("#open-statistics")
    expect(device("#record")).not_to_be_empty()
    assert len(device.operations) == 3, "the bots, the new game and the record"
    expect(device("#resume")).to_be_visible()


def test_a_hint_lights_the_best_cards_and_gives_the_reason(device, api):
    ann, _ = at_discard(api)
    device.sit(ann)
    best = api.get(f"{ann.path}/hint", token=ann.token)["choices"][0]
    device.choose("#sidebar-hint")
    expect(device("#prompt")).to_have_text(best["reason"])
    assert sorted(device.cards("#hand .lit")) == sorted(best["cards"])
