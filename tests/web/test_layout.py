"""The table fits every screen that a family owns. MUGGINS_SCREENSHOTS names a folder to see how."""

from itertools import chain, combinations

import pytest

from tests.support.api import unique
from tests.web.device import AWAY, PHONE, SCREENSHOTS
from tests.web.tour import (
    account_tour,
    boards_tour,
    knockout_tour,
    meeting_tour,
    study_tour,
    tour,
    tournament_tour,
)

TABLETS = [(768, 1024), (820, 1180), (1024, 768), (1180, 820)]
SIZES = [(360, 640), (390, 844), (640, 360), (844, 390), (1024, 600), (1366, 656), *TABLETS]
# With text at 200% a screen may scroll, but only up and down.
LARGE_TEXT_SIZES = {2: [(360, 640), (1366, 656)], 3: [], 4: [(360, 640)]}
FROM_SCROLLING = ("is out of sight", "is cut off", "it scrolls")
SAME_FOR_ANY_NUMBER = {"menu", "join", "options", "trivia"}
SAME_FOR_ANY_NUMBER |= {"instructions", "question", "statistics"}
SIZE = "[document.documentElement.clientWidth, document.documentElement.clientHeight]"

# What sticks out sideways, and any way on that is out of sight. On the table and in the review,
# also what is cut off or overlaps.
FAULTS = """() => {
  const box = (each) => each.getBoundingClientRect();
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility() && box(each).width && !each.closest("svg"));
  const name = (each) => each.id || each.className || each.localName;
  const faults = shown("body *")
    .filter((each) => box(each).left < -0.5 || box(each).right > innerWidth + 0.5)
    .map((each) => `${name(each)} sticks out`);

  const waysOn = `#start, #open-entries, #share, #leave-waiting, #again, #save-result,
    dialog .buttons button`;
  for (const next of shown(waysOn)) {
    if (box(next).bottom > innerHeight) faults.push(`${name(next)} is out of sight`);
  }

  const review = shown("#review")[0];
  const parts = shown(review
    ? "#review :is(header, .line, .places, .review-notes, .review-time, .buttons)"
    : `#table :is(.plate, .front, #board, .stack, #pile, #count, #counted, #commentary, #prompt,
        .near .card, .moves button)`);
  for (const [index, part] of parts.entries()) {
    const own = box(part);
    if (own.top < 0 || own.bottom > innerHeight + 0.5) faults.push(`${name(part)} is cut off`);
    for (const other of parts.slice(0, index)) {
      const { left, right, top, bottom } = box(other);
      const across = Math.min(own.right, right) - Math.max(own.left, left);
      const down = Math.min(own.bottom, bottom) - Math.max(own.top, top);
      if (across > 1 && down > 1) faults.push(`${name(part)} overlaps ${name(other)}`);
    }
  }
  for (const notice of shown(".notice.open")) {
    const { left, right, top, bottom } = box(notice);
    for (const part of shown("#table :is(.plate, .near .card, .moves button)")) {
      const own = box(part);
      if (own.left < right && own.right > left && own.top < bottom && own.bottom > top) {
        faults.push(`${name(notice)} hides ${name(part)}`);
      }
    }
    for (const button of notice.querySelectorAll("button")) {
      if (box(button).bottom > bottom) faults.push(`${name(button)} falls out of its box`);
    }
  }
  for (const text of shown("#table *, #review *")) {
    const { overflowY, backgroundAttachment } = getComputedStyle(text);
    if (overflowY === "auto" && !backgroundAttachment.includes("local")) {
      faults.push(`${name(text)} would scroll with no sign`);
    }
  }
  const frame = review ?? document.querySelector("main");
  if (parts.length && frame.scrollHeight > frame.clientHeight) faults.push("it scrolls");
  for (const card of shown(".near .card")) if (box(card).width < 44) faults.push("a card is small");
  return faults;
}"""

# The letters of each plate's name that are not clipped away.
LEGIBLE = """() => [...document.querySelectorAll("#table .name")].map((name) =>
  [...name.children].flatMap((part) => [...part.textContent].filter((_, index) => {
    const range = new Range();
    range.setStart(part.firstChild, index);
    range.setEnd(part.firstChild, index + 1);
    const edge = Math.min(part.getBoundingClientRect().right, name.getBoundingClientRect().right);
    return range.getBoundingClientRect().right <= edge + 0.5;
  })).join(""))"""

# On the table: the smallest type, and how much of the screen's shorter side a card of the hand has.
ROOM_USED = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const sizes = all("#table :is(.label, .plate *)").map((each) => getComputedStyle(each).fontSize);
  const cards = all(".near .card").map((each) => each.offsetWidth);
  const side = Math.min(innerWidth, innerHeight);
  return [Math.min(...sizes.map(parseFloat)), Math.min(...cards) / side];
}"""


# On a television: whether anything must be scrolled to, and the size of the smallest name.
FROM_THE_SOFA = """() => {
  const frames = [...document.querySelectorAll("main, #tournament")];
  const names = [...document.querySelectorAll("#tournament .name")];
  const sizes = names.map((name) => parseFloat(getComputedStyle(name).fontSize));
  return [frames.some((each) => each.scrollHeight > each.clientHeight), Math.min(...sizes)];
}"""


def photograph(device, name):
    if SCREENSHOTS:
        device.page.screenshot(path=f"{SCREENSHOTS}/{name}.png")


def faults_with_large_text(device, name):
    device._devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    try:
        size, found = device.page.evaluate(
            f"[getComputedStyle(document.body).fontSize, ({FAULTS})()]"
        )
        photograph(device, f"{name}-large-text")
    finally:
        device._devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    assert size == "32px"
    return [f"with large text, {each}" for each in found if not each.endswith(FROM_SCROLLING)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_screen_fits_every_size_and_long_names_stay_unlike(new_device, players):
    device, faults, sizes = new_device(**PHONE), [], SIZES
    shared = unique("Wilhelmina Wolmar")
    names = [f"{shared}-{end}" for end in ("Mawson", "Warwick", "Wombwell", "Dow")][:players]
    for screen in tour(device, names):
        if players == 3 and screen == "statistics":
            break  # The rest is as it is with two or with four.
        if players > 2 and screen in SAME_FOR_ANY_NUMBER:
            continue
        is_table = device("#table").is_visible()
        # There and back, since each change of size is slow.
        for width, height in (sizes := sizes[::-1]):
            device.resize(width, height)
            size, found, legible = device.page.evaluate(f"[{SIZE}, ({FAULTS})(), ({LEGIBLE})()]")
            assert size == [width, height]
            if is_table:
                assert len(legible) == players
                found += [f"two are {a}" for a, b in combinations(legible, 2) if a == b]
            if screen == "absence" and players == 4 and "Random 2" not in legible:
                found.append(f"the computer's name is cut short: {legible}")
            if screen == "play" and (width, height) in TABLETS:
                smallest, share = device.page.evaluate(ROOM_USED)
                found += [f"room is unused: {smallest, share}"] * (smallest < 13 or share < 0.13)
            photograph(device, name := f"{players}-{screen}-{width}x{height}")
            if (width, height) in LARGE_TEXT_SIZES[players]:
                found += faults_with_large_text(device, name)
            faults += [(screen, width, height, fault) for fault in found]
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("screens", [account_tour, meeting_tour, study_tour])
def test_accounts_playing_online_and_study_fit_a_phone_and_a_desktop(new_device, screens):
    device, faults = new_device(**PHONE, **AWAY), []
    for screen in screens(device):
        for width, height in [(1280, 800), (640, 360), (360, 640)]:
            device.resize(width, height)
            found = device.page.evaluate(FAULTS)
            photograph(device, name := f"account-{screen}-{width}x{height}")
            if width < height:
                found += faults_with_large_text(device, name)
            faults += [(screen, width, height, fault) for fault in found]
    assert not faults, "\n".join(map(str, faults))


def test_a_tournament_of_32_fits_a_phone_and_fills_a_television(device, bring_online):
    bring_online()
    given = ["Ann", "Bob", "Cy", "Dolores", "Edmund", "Fatima", "Grandpa Joe", "Hui"]
    names = [f"{each} {surname}" for surname in ("Lee", "Okafor", "Wood") for each in given]
    names += [f"Wilhelmina Wolmar-Featherstone {each[:7]}" for each in given]
    faults = []
    tours = (each(device, names) for each in (tournament_tour, knockout_tour, boards_tour))
    for screen in chain.from_iterable(tours):
        is_watched = screen.endswith("watched")
        for width, height in (
            [(1920, 1080)] if is_watched else [(360, 640), (640, 360), (1280, 800)]
        ):
            device.resize(width, height)
            size = device.page.evaluate(f"new Promise(requestAnimationFrame).then(() => {SIZE})")
            assert size == [width, height]
            found = device.page.evaluate(FAULTS)
            photograph(device, name := f"32-{screen}-{width}x{height}")
            if (width, height) == (360, 640):
                found += faults_with_large_text(device, name)
            faults += [(screen, width, height, fault) for fault in found]
        if is_watched:
            scrolls, smallest = device.page.evaluate(FROM_THE_SOFA)
            faults += [(screen, scrolls, smallest)] if scrolls or smallest < 18 else []
    assert not faults, "\n".join(map(str, faults))
