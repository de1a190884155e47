"""The table by touch, keyboard and screen reader."""

import pytest
from playwright.sync_api import expect

from tests.support.api import unique
from tests.support.deals import SETUP, at_discard
from tests.support.programs import need_from_npm
from tests.web.device import DESKTOP, PHONE
from tests.web.tour import tour


def test_axe_finds_nothing_on_any_screen_or_dialog(new_device):
    axe = need_from_npm("axe-core/axe.min.js")
    device, found = new_device(**DESKTOP), []
    for screen in tour(device, [unique("Ann"), unique("Bob")]):
        if screen == "menu":
            device.page.evaluate(axe.read_text("utf-8"))
        # Preloading would fetch the style sheets, which are not routes of the API.
        report = device.page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        assert report["passes"]
        found += [
            (screen, rule["id"], node["target"])
            for rule in report["violations"]
            for node in rule["nodes"]
        ]
    assert not found, "\n".join(map(str, found))


def test_a_phone_plays_by_tapping_and_claims_with_a_dragging_finger(new_device, api):
    device = new_device(**PHONE)
    [ann] = api.create("Ann", {"bot": "club"}, rules="family_six", setup=SETUP)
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
    [ann] = api.create("Ann", {"bot": "club"}, rules="family_six", setup=SETUP)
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
