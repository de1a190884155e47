"""Tournaments as a browser takes part in them."""

from playwright.sync_api import expect

from tests.support.tournaments import Holder

# In milliseconds: the wait before a game opens, and on its results, untouched and being read.
BEFORE_A_GAME, LINGER, READING = 7000, 10_000, 45_000
# And how often a television looks at a tournament that is over.
AFTER_THE_END = 10_000
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


def id_of(holder):
    return holder.path.rpartition("/")[2]


def link_to(holder, kind="tournament"):
    return f"{holder.api.url}/#{kind}/{id_of(holder)}"


def attend(device, entrant=None, organiser=None):
    """Come back to a tournament that was entered, or made, through the API."""
    entry = {"id": id_of(entrant or organiser)}
    entry |= {k: v.token for k, v in (("token", entrant), ("organiser", organiser)) if v}
    device.come_back("localStorage", entries=[entry], tournament=entry["id"])
    expect(device("#tournament")).to_be_visible()


def begin_organising(device, name):
    device.open()
    device("[name=player]").fill(name)
    for choice in ("host", "tournament"):
        device(f"[value={choice}]").check()
    device.press("#start")


def get_a_code(device):
    """Finish organising, and give a Holder who only watches."""
    device.press("#open-entries")
    expect(device("#tournament")).to_be_visible()
    return Holder(device.api, f"/v1/tournaments/{device.page.url.rpartition('/')[2]}", None)


def let_pass(device, delay):
    device.wait_until(lambda: device.fire(delay))


def at_the_table(device):
    """The view of the game that has just opened."""
    expect(device("#table")).to_be_visible()
    device.note_seat()
    return device.settle()


def entrants_of(holder, status="entered"):
    return [each["name"] for each in holder.view()["entrants"] if each["status"] == status]


def score(first, second):
    return f"{first}\u2060\u2013\u2060{second}"


def join_by_code(device, code, name):
    device.page.goto(f"{device.api.url}/#{code}")
    device("[name=player]").fill(name)
    device.press("#start")


def give_score(device, losing):
    """In the dialog for a result, once the winner has been chosen."""
    device("#losing-score").fill(str(losing))
    device.press("#save-result")
    expect(device("#result")).to_be_hidden()


def press_for(device, verb, name):
    """One of the buttons beside an entrant's name."""
    device.press(f"#entrants [aria-label='{verb} \u2068{name}\u2069']")
