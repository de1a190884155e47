"""The table by touch, keyboard and screen reader."""

import os

import pytest
from playwright.sync_api import expect

from tests.support.api import play_until, unique
from tests.support.deals import SETUP, at_discard
from tests.support.processes import ROOT
from tests.web.device import DESKTOP, PHONE

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
OVERFLOWING = """() => [...document.querySelectorAll("body *")]
  .filter((each) => each.checkVisibility() && !each.closest("svg, .counted .heading"))
  .filter((each) => {
    const { left, right } = each.getBoundingClientRect();
    return left < -0.5 || right > 360.5;
  })
  .map((each) => each.outerHTML.slice(0, 80))"""


def tour(device, name):
    """Brings up every screen and dialog in turn, and yields its name."""
    device.open()
    yield "menu"
    device("[value=join]").check()
    yield "join"
    device("[name=player]").fill(name)
    device("[value=host]").check()
    device("[value='classic 121']").check()
    device.press("#start")
    expect(device("#trivia")).to_be_visible()
    yield "trivia"
    device.skip_trivia()
    expect(device("#waiting")).to_be_visible()
    yield "waiting"

    guest = device.api.join(device.player.view()["code"], name[::-1])
    players = [device.player, guest]
    for phase in ("cut_for_deal", "discard", "play", "count", "muggins"):

        def is_mine(view, phase=phase):
            has_cards = phase != "play" or view["pile"]
            return view["phase"] == phase and 0 in view["waiting_on"] and has_cards

        play_until(players, is_mine)
        device.settle()
        yield phase
    for dialog, opener in [("instructions", "#open-instructions"), ("abandon", "#new-game")]:
        device.choose(opener)
        expect(device(f"#{dialog}")).to_be_visible()
        yield dialog
        device.page.keyboard.press("Escape")
    guest.move("resign")
    expect(device("#shuffle")).to_be_visible()
    yield "results"
    device.choose("#open-statistics")
    expect(device("#record table")).to_be_visible()
    yield "statistics"


def test_axe_finds_nothing_on_any_screen_or_dialog(new_device):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "axe-core is not installed: run `make node_modules`"
        )
    device, found = new_device(**DESKTOP), []
    for screen in tour(device, unique("Ann")):
        if screen == "menu":
            device.page.evaluate(AXE.read_text("utf-8"))
        # Preloading would fetch the style sheets, which are not routes of the API.
        report = device.page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        assert report["passes"]
        found += [
            (screen, rule["id"], node["target"])
            for rule in report["violations"]
            for node in rule["nodes"]
        ]
    assert not found, "\n".join(map(str, found))


def test_every_screen_fits_a_phone_even_with_the_longest_names(new_device):
    device = new_device(**PHONE)
    for screen in tour(device, unique("W" * 27)):
        assert device.page.evaluate(OVERFLOWING) == [], screen
        if device("#table").is_visible():
            expect(device("#me")).to_be_in_viewport(ratio=0.9)


def test_a_phone_plays_by_tapping_and_claims_with_a_dragging_finger(new_device, api):
    device = new_device(**PHONE)
    [ann] = api.create("Ann", {"bot": "expert"}, rules="family_six", setup=SETUP)
    device.sit(ann)
    device.play_until(lambda view: view["phase"] == "count")

    touch = device.context.new_cdp_session(device.page)
    for kind, card in [("touchStart", "6S"), ("touchMove", "2D"), ("touchMove", "9C")]:
        box = device.card(card).bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(device("#counted li").nth(1)).to_contain_text("Fifteen")


def test_a_deal_is_played_and_counted_with_the_keyboard_alone(device, api):
    [ann] = api.create("Ann", {"bot": "expert"}, rules="family_six", setup=SETUP)
    view = device.sit(ann)
    keyboard = device.page.keyboard

    def use(target, key="Tab"):
        for _ in range(30):
            if target.evaluate("each => each === document.activeElement"):
                return keyboard.press("Enter")
            keyboard.press(key)
        raise AssertionError(f"{key} never reaches {target}")

    for target in (device.card("2D"), device.card("9C")):
        use(target, "ArrowRight")
    use(device("#discard"))
    view = device.after(view)
    while view["phase"] != "count":
        use(device("#deck.glow, #hand .glow, #go:visible").first, "Shift+Tab")
        view = device.after(view)
    for target in (device.card("5C"), device.card("KH"), device("#claim")):
        use(target)
    view = device.after(view)
    expect(device("#show .raised")).to_have_count(0)
    use(device("#done"))
    assert device.after(view)["sides"][0]["score"] == view["sides"][0]["score"] + 2


@pytest.mark.parametrize(("motion", "name"), [("reduce", "none"), ("no-preference", "arrive")])
def test_cards_move_only_for_those_who_like_motion(new_device, api, motion, name):
    device = new_device(reduced_motion=motion)
    device.sit(at_discard(api)[0])
    expect(device.card("KH")).to_have_css("animation-name", name)
