"""The table fits every screen that a family owns. MUGGINS_SCREENSHOTS names a folder to see how."""

import os
from itertools import combinations

import pytest

from tests.support.api import unique
from tests.web.device import PHONE
from tests.web.tour import tour

SIZES = [(360, 640), (390, 844), (768, 1024), (640, 360), (844, 390)]
SIZES += [(1024, 600), (1366, 657), (1280, 800)]
SAME_FOR_ANY_NUMBER = {"menu", "join", "trivia", "instructions", "abandon"}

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

  for (const next of shown("#start, #share, #leave-waiting, #again, dialog .buttons button")) {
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


@pytest.mark.timeout(300)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_screen_fits_every_size_and_long_names_stay_unlike(new_device, players):
    device, faults = new_device(**PHONE), []
    shared = unique("Wilhelmina Wolmar")
    names = [f"{shared}-{end}" for end in ("Mawson", "Warwick", "Wombwell", "Dow")][:players]
    for screen in tour(device, names):
        if players > 2 and screen in SAME_FOR_ANY_NUMBER:
            continue
        for width, height in SIZES:
            device.page.set_viewport_size({"width": width, "height": height})
            found = device.page.evaluate(FAULTS)
            if device("#table").is_visible():
                legible = device.page.evaluate(LEGIBLE)
                assert len(legible) == players
                found += [f"two are {a}" for a, b in combinations(legible, 2) if a == b]
            faults += [(screen, width, height, fault) for fault in found]
            if folder := os.environ.get("MUGGINS_SCREENSHOTS"):
                device.page.screenshot(path=f"{folder}/{players}-{screen}-{width}x{height}.png")
    assert not faults, "\n".join(map(str, faults))
