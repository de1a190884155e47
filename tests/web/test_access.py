"""The table by touch, keyboard and screen reader."""

from itertools import chain

import pytest
from playwright.sync_api import expect

from tests.support.api import unique
from tests.support.deals import SETUP, at_count, at_discard
from tests.support.programs import need_from_npm
from tests.web.device import AWAY, PHONE
from tests.web.tour import (
    account_tour,
    boards_tour,
    meeting_tour,
    study_tour,
    tour,
    tournament_tour,
)

# These have no part that another screen lacks.
NOTHING_NEW = {"options", "discard", "muggins", "entries watched", "evening watched"}
NOTHING_NEW |= {"organise", "players"}
# Preloading would fetch the style sheets, which are not routes of the API. Selectors are slow to
# work out, so an element is named by its markup.
AUDIT = """async () => {
  document.adoptedStyleSheets = []; // Colours can be judged only once the page is painted.
  const all = await axe.run({ preload: false, selectors: false, resultTypes: ["violations"] });
  const faults = all.violations.flatMap((rule) => rule.nodes.map((node) => [rule.id, node.html]));
  return [all.passes.map((rule) => rule.id), faults];
}"""

# With forced colours: for each of these on show, whether it is drawn unlike its neighbour or than
# it would be without its class. A suit, a side or a peg must keep its colour.
TOLD_APART = """() => {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const look = (each) => [null, "::before"].map((part) => {
    const style = getComputedStyle(each, part);
    const outline = style.outlineStyle === "none" || style.outline;
    return [style.color, style.backgroundColor, style.boxShadow, style.fill, style.stroke, outline];
  }).join();
  const pairs = {
    chosen: [".choices label:has(:checked)", ".choices label:not(:has(:checked))"],
    switch: ["[role=switch][aria-checked=true]", "[role=switch][aria-checked=false]"],
  };
  const marks = {
    glow: ".card", raised: ".card", scored: ".card", lit: ".card", "to-move": ".plate",
    "side-0": ".plate, .peg, .chart path, .key", hearts: ".card, .mini", diamonds: ".card, .mini",
  };
  document.activeElement.blur();
  return [
    ...Object.entries(pairs).flatMap(([kind, [on, off]]) => shown(on).map((each) =>
      [kind, shown(off).every((other) => look(other) !== look(each))])),
    ...Object.entries(marks).flatMap(([mark, on]) => shown(`.${mark}:is(${on})`).map((each) => {
      const marked = look(each);
      each.classList.remove(mark);
      const plain = look(each);
      each.classList.add(mark);
      return [mark, marked !== plain];
    })),
  ];
}"""


def with_forced_colours(device):
    device.page.emulate_media(forced_colors="active")
    try:
        return device.page.evaluate(TOLD_APART)
    finally:
        device.page.emulate_media(forced_colors="none")


def audit(device):
    """What axe finds wrong with the screen."""
    if device.page.evaluate("!window.axe"):
        device.page.evaluate(need_from_npm("axe-core/axe.min.js").read_text("utf-8"))
    passes, violations = device.page.evaluate(AUDIT)
    assert "color-contrast" in passes
    return violations


def test_red_cards_can_be_read_while_their_claim_is_checked(table, api):
    table.sit(at_count(api)[0])
    table.go_offline()
    table.tap_cards("KH", "5C")
    expect(table("#counted .chip.hearts")).to_be_visible()
    assert audit(table) == []


def test_axe_finds_nothing_on_any_screen_and_forced_colours_hide_nothing(device, bring_online):
    found, told = [], set()
    bring_online()
    names = [unique(name) for name in ("Ann", "Bob", "Cy", "Di")]
    tours = tour(device, names[:2]), tournament_tour(device, names), boards_tour(device, names)
    for screen in chain(*tours):
        if screen in NOTHING_NEW:
            continue
        found += [(screen, *each) for each in audit(device)]
        for kind, is_told in with_forced_colours(device):
            told.add(kind)
            found += [] if is_told else [(screen, f"forced colours hide {kind}")]
    assert not found, "\n".join(map(str, found))
    assert told >= {"chosen", "switch", "glow", "lit", "to-move", "side-0"}
    assert told & {"raised", "scored"}, "the two cards that were tapped are one or the other"


@pytest.mark.parametrize("screens", [account_tour, meeting_tour, study_tour])
def test_axe_finds_nothing_on_the_screens_of_accounts_playing_online_and_study(new_device, screens):
    device = new_device(**AWAY)
    assert [(screen, *each) for screen in screens(device) for each in audit(device)] == []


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


def test_a_deal_is_played_and_counted_with_the_keyboard_alone(table, api):
    [ann] = api.create("Ann", {"bot": "club"}, rules="family_six", setup=SETUP)
    view = table.sit(ann)
    keyboard = table.page.keyboard

    def use(target, key="Tab"):
        for _ in range(30):
            if target.evaluate("each => each === document.activeElement"):
                return keyboard.press("Enter")
            keyboard.press(key)
        raise AssertionError(f"{key} never reaches {target}")

    for target in (table.card("2D"), table.card("9C")):
        use(target, "ArrowRight")
    view = table.after(view)
    while view["phase"] != "count":
        use(table("#deck.glow, #hand .glow, #go:visible").first, "Shift+Tab")
        view = table.after(view)
    for target in (table.card("5C"), table.card("KH"), table("#claim")):
        use(target)
    view = table.after(view)
    expect(table("#show .raised")).to_have_count(0)
    use(table("#done"))
    assert table.after(view)["sides"][0]["score"] == view["sides"][0]["score"] + 2


@pytest.mark.parametrize(("motion", "name"), [("reduce", "none"), ("no-preference", "arrive")])
def test_cards_move_only_for_those_who_like_motion(table, api, motion, name):
    table.page.emulate_media(reduced_motion=motion)
    try:
        table.sit(at_discard(api)[0])
        expect(table.card("KH")).to_have_css("animation-name", name)
    finally:
        table.page.emulate_media(reduced_motion="reduce")
