"""Games as text: copying one, downloading them all, and studying a game or a hand."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.api import unique
from tests.web.test_club import club_named, show, visit
from tests.web.test_statistics import beat, look_up

SELECTED = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
NOTES = """Players: <b>Ann</b>, Bob
Deal 4: Bob deals
A: 5 5 6 7 J K, throws 5 K
Starter: 4
Play: 5 10 7 9 / 6 8 J 3
Show: A 6, Bob 5, crib 8"""


def without_ids(text):
    """A download has a game's id only for some readers."""
    return re.sub(r"(?m)^Game: .*\n", "", text).strip()


def transcript_of(player):
    return player.api.send("GET", f"{player.path}/transcript.txt").text


def download(device, control):
    with device.page.expect_download() as saving:
        device.press(control)
    return saving.value.suggested_filename, Path(saving.value.path()).read_text("utf-8")


def test_a_game_is_copied_without_the_async_clipboard_and_pasted_to_be_studied(device, api):
    ann, bob = api.create("Ann", "Bob", allow={"hints": False})
    device.sit(ann)
    expect(device("#open-study")).to_be_disabled()
    beat(ann, bob)
    device.page.evaluate("delete Navigator.prototype.clipboard")
    device.press("#open-review")
    device.press("#review-copy")
    expect(device("#review-copy")).to_have_text("Copied")
    device.page.keyboard.press("Escape")
    device.choose("#open-study")
    device("#study-game").press("ControlOrMeta+v")
    assert device("#study-game").input_value().strip() == transcript_of(ann).strip()
    device.press("#study-it")
    expect(device("#study h4")).to_contain_text(["Ann", "Bob"])


def test_notes_from_a_board_are_judged_and_an_impossible_line_is_selected(device, api):
    device.expected_failures.append("status of 422")
    device.open()
    device.choose("#open-study")
    box, mistyped = device("#study-game"), NOTES.replace("Starter: 4", "Starter: 44")
    box.fill(mistyped)
    device.press("#study-it")
    expect(device("#study-error")).to_contain_text("Line 4: ")
    assert (box.evaluate(SELECTED), box.input_value()) == ("Starter: 44", mistyped)

    box.fill(NOTES)
    device.press("#study-it")
    analysis = api.post("/v1/analysis", {"transcript": NOTES})
    ann, bob = analysis["seats"]
    expect(device("#study h4")).to_contain_text(["<b>Ann</b>", "Bob"])
    figures = [ann["luck"], ann["skill"], "–", bob["skill"]]
    expect(device("#study .gauge b")).to_have_text(list(map(str, figures)))
    worst = device("#study .ratings li").first
    expect(worst.locator(".position")).to_have_text("Deal 4, \u2068Bob\u2069\u2019s crib.")
    expect(worst.locator(".chip").last).to_have_accessible_name("king")
    expect(worst).to_contain_text(ann["decisions"][0]["reason"])
    expect(device("#study .notes li")).to_have_count(len(analysis["notes"]))
    device.press("#study .notes button >> nth=0")
    assert box.evaluate(SELECTED) == NOTES.splitlines()[-1]

    box.fill("5-5-6")
    device.press("#study-it")
    expect(device("#study-error")).to_have_text("A hand must have 5 to 6 cards, not 3.")
    device("#study-hand").fill("5-5-6-7-j-k")
    device("#study-hand").press("Enter")
    for crib in ("mine", "theirs"):
        device(f"[name=crib][value={crib}]").check()
        advice = api.post("/v1/advice/discard", {"hand": "5567JK", "dealer": crib == "mine"})
        reasons = [choice["reason"] for choice in advice["choices"]]
        expect(device("#study .discards .reason")).to_have_text(reasons)


def test_a_players_games_and_a_clubs_are_downloaded_and_one_is_studied_from_the_file(device, api):
    ann, bob, cy, club = map(unique, ("Ann", "Bob", "Cy", "Crown"))
    games = [api.create(ann, bob), api.create(ann, cy, club=club)]
    for players in games:
        beat(*players)
    alone, in_club = (without_ids(transcript_of(players[0])) for players in games)
    device.come_back("localStorage", preferences={"club": club})
    look_up(device, ann)
    name, text = download(device, "#download-own-games")
    assert (name, without_ids(text)) == (f"{ann} games.txt", f"{alone}\n\n{in_club}")

    device.page.keyboard.press("Escape")
    device.choose("#open-study")
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    device("#study-file").set_input_files(file)
    expect(device("#study h4")).to_contain_text([ann, bob])
    device("#study-which").select_option(index=1)
    expect(device("#study h4")).to_contain_text([ann, cy])

    device.page.keyboard.press("Escape")
    visit(device, club_named(api, club)["id"])
    show(device, "Results")
    name, text = download(device, "#download-games")
    assert (name, without_ids(text)) == (f"{club} games.txt", in_club)
