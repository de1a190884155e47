"""The club's page, as its secretary, its members and a stranger use it."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.api import play_until, unique
from tests.support.tournaments import create
from tests.web.accounts import answer, come_back_as, fill_in, register, sign_in
from tests.web.device import AWAY, PHONE
from tests.web.test_access import audit
from tests.web.test_layout import FAULTS, faults_with_large_text, photograph

# What isolates a name, and what keeps a score on one line.
UNSEEN = "[\u2060\u2068\u2069]*"


def words(text):
    return re.compile(UNSEEN.join(map(re.escape, text)))


def enter(api, club, names, scores, key=None, **fields):
    body = {"club": club, "names": names, "scores": scores, **fields}
    return api.post("/v1/results", body, token=key)


def club_named(api, name, key=None):
    clubs = [club for page in api.pages("/v1/clubs", token=key) for club in page]
    return next(club for club in clubs if club["name"] == name)


def evening_on_boards(api, club, name, entrants, scores=(), key=None):
    """Its id. With scores, its one game has been played."""
    organiser, *_ = create(
        api, *entrants, token=key, start=True, name=name, club=club, play="boards"
    )
    if scores:
        assert organiser.put(0, *scores).is_success
    return organiser.view()["id"]


def visit(device, address):
    device.page.goto(f"{device.api.url}/#club/{address}")


def show(device, part):
    device(f"#club [name=part][value={part}]").check()


def press(device, label):
    device.press(device.page.get_by_role("button", name=words(label)))


def fill(device, **fields):
    for name, value in fields.items():
        field = f"#club-form [name={name.replace('_', '-')}]"
        if name in ("seats", "game", "winner"):
            device(f"{field}[value='{value}']").check()
        else:
            device(field).fill(str(value))


def save(device, **fields):
    fill(device, **fields)
    device.press("#club-form [type=submit]")


def expect_table(device, *lines):
    """Each is a place, a name, and games, wins, points and spread."""
    cells = "#club-standings tbody tr > :nth-child(-n + 5)"
    expect(device(cells)).to_have_text([cell for line in lines for cell in line.split(", ")])


def download(device, what):
    with device.page.expect_download() as saving:
        device.press(f"#download-{what}")
    text = Path(saving.value.path()).read_bytes().decode()
    assert text.startswith("\ufeff")
    assert text.count("\ufeff") == 1
    return saving.value.suggested_filename, list(csv.DictReader(text[1:].splitlines()))


def test_a_secretary_away_from_home_begins_a_club_and_puts_its_results_right(new_device, api):
    device, club = new_device(**PHONE, **AWAY), unique("The <b>Crown")
    device.expected_failures.append("status of 422")
    come_back_as(device, register(api, "Nan", "visitor"))
    device.choose("#open-club")
    expect(device("#club")).to_contain_text("a visitor can’t own a club")
    device.press("#club-account")
    device.press("#to-keep")
    fill_in(device, username=unique("Nan"), new_password="fifteen two, fifteen four")
    expect(device("#the-recovery-code")).not_to_be_empty()
    device.page.reload()

    expect(device("#first-evening")).to_have_attribute("href", "#organise/")
    device.press("#first-result")
    save(device, club=club, player_0="Ann", score_0=112, player_1="Bob", score_1=89)
    expect(device("#club-form-error")).to_contain_text("the game is to 121")
    save(device, score_0=121)
    expect(device("#club-title")).to_have_text(club)
    expect_table(device, "1 Ann, 1, 1, 3, +32", "2 Bob, 1, 0, 0, −32")

    device.press("#enter-result")
    expect(device("#club-names option[value=Bob]")).to_have_count(1)
    save(device, game="walkover", player_0="Bbo", player_1="Cy", winner=1)
    expect(device("#club-news")).to_have_text(words("Saved: Cy beat Bbo by a walkover."))
    device.press("#enter-result")
    fill(device, seats=4, game=61, player_0="Ann", partner_0="Di", player_1="Bob", partner_1="ann")
    expect(device("#partner-0-note")).to_have_text("New to the club")
    save(device, score_0=55, score_1=61, day="2025-03-04")
    expect(device("#club-form-error")).to_contain_text("same member")
    save(device, partner_1="Cy")
    expect(device("#club-form")).to_have_count(0)

    show(device, "Results")
    expect(device("#club-results li")).to_contain_text(
        [
            "Counted as a win by 10 · Entered",
            "Won by 32, a skunk",
            words("Bob & Cy beat Ann & Di 61–554 Mar 2025"),
        ]
    )
    press(device, "Amend: Cy beat Bbo")
    save(device, player_0="Bob")
    expect(device("#club-results :focus")).to_have_accessible_name(words("Amend: Cy beat Bob"))
    press(device, "Amend: Bob & Cy")
    save(device, score_0=56)
    expect(device("#club-results li").last).to_contain_text(words("61–564 Mar 2025"))
    for choice in "stay", "void":
        expect(device("#club-results .busy")).to_have_count(0)
        press(device, "Void: Ann beat Bob")
        answer(device, choice)
    expect(device("#club-results li")).to_have_count(2)

    device.page.reload()
    device.press("#club summary")
    expect(device("#club-corrections li")).to_contain_text(
        [words("It was: Ann beat Bob 121–89"), words("61–55"), words("It is now: Cy beat Bob")]
    )
    device.press("#leave-club")
    device.choose("#open-club")
    show(device, "Standings")
    expect_table(
        device,
        "1 Cy, 2, 2, 4, +15",
        "2 Bob, 2, 1, 2, −5",
        "3= Ann, 1, 0, 0, −5",
        "3= Di, 1, 0, 0, −5",
    )


def test_the_next_result_can_be_entered_while_the_standings_are_still_on_their_way(new_device, api):
    device, held = new_device(), []
    visit(device, enter(api, unique("Pegs"), ["Ann", "Bob"], [121, 100])["club_id"])
    expect_table(device, "1 Ann, 1, 1, 2, +21", "2 Bob, 1, 0, 0, −21")
    device.page.route("**/v1/standings?*", lambda route: held.append(route))
    for loser in "Cy", "Di":
        device.press("#enter-result")
        save(device, player_0="Ann", score_0=121, player_1=loser, score_1=101)
        expect(device("#club-news")).to_contain_text(words(f"Saved: Ann beat {loser}"))
    device.wait_until(lambda: len(held) == 2)
    for route in held:
        route.continue_()
    expect(device("#club-standings tbody tr")).to_have_count(4)


def test_a_season_at_home_is_between_the_readers_own_dates(new_device, api):
    device, club = new_device(timezone_id="America/Chicago"), unique("Pegs")
    for winner, when in [
        ("Early", "2025-03-01T05:59:59Z"),
        ("First", "2025-03-01T06:00:00Z"),
        ("Last", "2025-04-01T04:59:59Z"),
        ("Late", "2025-04-01T05:00:00Z"),
    ]:
        enter(api, club, [winner, "Bob"], [121, 100], finished_at=when)
    finished = evening_on_boards(api, club, "Spring cup", ["Ann", "Bob"], [121, 99])
    running = evening_on_boards(api, club, "Tonight", ["Cy", "Di"])
    enter(api, unique("Another"), ["Ann", "Bob"], [121, 100])

    device.open()
    device.choose("#open-club")
    device.press(device.page.get_by_role("link", name=club))
    device("#season-from").fill("2025-03-01")
    device("#season-to").fill("2025-02-01")
    expect(device("#season-error")).to_contain_text("can’t end before it begins")
    device("#season-to").fill("2025-03-31")
    device.page.reload()
    expect_table(device, "1= First, 1, 1, 2, +21", "1= Last, 1, 1, 2, +21", "3 Bob, 2, 0, 0, −42")
    name, lines = download(device, "standings")
    assert name == f"{club} standings from 2025-03-01 to 2025-03-31.csv"
    assert [line["name"] for line in lines] == ["First", "Last", "Bob"]

    device.press("#enter-result")
    save(device, player_0="Eve", score_0=121, player_1="Bob", score_1=1, day="2025-04-01")
    expect(device("#club-news")).to_contain_text("outside the season’s dates")
    show(device, "Results")
    expect(device("#club-results small")).to_contain_text(["31 Mar 2025", "1 Mar 2025"])
    device.press("#all-dates")
    expect(device("#club-results li")).to_have_count(6)
    latest = device("#club-results li").first
    expect(latest.get_by_role("link")).to_have_attribute("href", f"#tournament/{finished}")
    expect(latest.get_by_role("button")).to_have_count(0)

    show(device, "Evenings")
    expect(device("#club-evenings li")).to_contain_text(["Running now", words("Won by Ann")])
    club_id = club_named(api, club)["id"]
    expect(device("#new-evening")).to_have_attribute("href", f"#organise/{club_id}")
    device.press(f"#club [href='#tournament/{running}']")
    expect(device("#tournament h2")).to_have_text(words("Tonight"))


def test_a_game_that_was_given_up_shows_what_was_counted_and_why(device, api):
    club, stood = unique("Plough"), {}
    for ending in "resign", "withdraw":
        organiser, ann, bob = create(api, "Ann", "Bob", start=True, club=club)
        players = [ann.game(), bob.game()]
        play_until(players, lambda view: view["deal_number"] == 2)
        if ending == "resign":
            players[1].move("resign")
        else:
            bob.post("withdraw")
        organiser.finished()
        views = [player.view() for player in players]
        stood[ending] = [view["result"]["scores"][view["you"]["seat"]] for view in views]

    visit(device, club_named(api, club)["id"])
    show(device, "Results")
    withdrawn, resigned = (device("#club-results li").nth(number) for number in (0, 1))
    won, lost = stood["resign"]
    expect(resigned).to_contain_text(words(f"Ann beat Bob 121–{lost}"))
    expect(resigned).to_contain_text(
        words(f"at {won}–{lost}, and counted as a win by {121 - lost}")
    )
    won, lost = stood["withdraw"]
    expect(withdrawn).to_contain_text(words("Ann beat Bob, who withdrew"))
    expect(withdrawn).to_contain_text(f"a win by {max(won - lost, 10)} · Played online")


def test_long_lists_are_paged_and_download_whole_with_no_key_in_an_address(new_device, api):
    device, nan, club = new_device(**AWAY), register(api, "Nan"), unique("Legion")
    for number in range(15):
        enter(api.away, club, [f"Zoë {number}", f"Bob {number}"], [121, 100], nan["key"])
        enter(api.away, club, [f"Zoë {number}", f"Bob {number}"], [121, 110], nan["key"])
    addresses = []

    def in_small_pages(route):
        addresses.append(url := route.request.url)
        route.continue_(url=url if "limit=" in url else f"{url}&limit=12")

    device.page.route(re.compile(r"\.csv\?"), in_small_pages)
    come_back_as(device, nan)
    device.choose("#open-club")
    expect(device("#club-standings tbody tr")).to_have_count(25)
    press(device, "More standings")
    expect(device("#club-standings tbody th")).to_contain_text(["1= Zoë"] * 15 + ["16= Bob"] * 15)
    expect(device("#club-standings .more")).to_be_hidden()

    show(device, "Results")
    press(device, "More results")
    expect(device("#club-results li").nth(25)).to_be_focused()
    device.press(device("#club-results button").filter(has_text="Void").last)
    answer(device, "void")
    expect(device("#club-results li")).to_have_count(29)
    _, rows = download(device, "results")
    kept = api.away.get("/v1/history", token=nan["key"], club=club)["items"]
    assert [(row["id"], row["name_0"]) for row in rows] == [(x["id"], x["names"][0]) for x in kept]
    assert len(addresses) == 3
    assert not any(nan["key"] in address for address in addresses)

    device.go_offline()
    device.page.unroute_all()
    device.press("#download-results")
    expect(device("#club-error")).to_contain_text("didn’t arrive")


def test_the_owner_merges_names_a_helper_removes_and_publishes(new_device, api):
    owner, other, club = new_device(**AWAY), new_device(**PHONE, **AWAY), unique("Anchor")
    nan, hal, ann = register(api, "Nan"), register(api, "Hal"), register(api, "Ann", "visitor")
    enter(api.away, club, [ann["name"], "Bob"], [121, 100], nan["key"])
    enter(api.away, club, ["Robert", "Cy"], [121, 111], nan["key"])
    for member in hal, ann:
        [host] = api.away.create(nan["name"], {}, club=club, token=nan["key"])
        api.away.join(host.view()["code"], member["name"], token=member["key"])
    club_id = club_named(api.away, club, nan["key"])["id"]

    come_back_as(owner, nan)
    owner.choose("#open-club")
    expect(owner(".namesakes")).to_contain_text("counted apart")
    press(owner, "Merge them: ")
    expect(owner("#question-text")).to_contain_text("can’t be undone")
    answer(owner, "merge")
    expect(owner(".namesakes")).to_have_count(0)
    assert len(api.away.get("/v1/history", token=ann["key"])["items"]) == 1

    show(owner, "Members")
    owner.expected_failures.append("status of 422")
    for into, line, outcome in ("Cy", "error", "same game"), ("Bob", "news", "has one line"):
        press(owner, "Merge: Robert")
        owner("#club-form select").select_option(label=f"\u2068{into}\u2069 (no account)")
        save(owner)
        answer(owner, "merge")
        expect(owner(f"#club-{line}")).to_contain_text(outcome)
    expect(owner("#club-members")).not_to_contain_text("Robert")

    visit(other, club_id)
    expect(other("#club")).to_contain_text("Sign in to see this club")
    owner.press("#publish-club")
    other.page.goto(owner.read("#club-link"))
    expect(other("#club-standings tbody tr")).to_have_count(3)
    show(other, "Results")
    expect(other("#club-results li")).to_have_count(2)
    expect(other("#club :is(button, a):visible")).to_have_text(
        ["Download the results for Excel", "Download all games as text", "Back to the menu"]
    )
    assert len(download(other, "results")[1]) == 2
    owner.press("#end-club-link")
    answer(owner, "end")
    expect(owner("#publish-club")).to_be_visible()
    other.expected_failures.append("status of 404")
    other.page.reload()
    expect(other("#club-error")).to_contain_text("its link has been ended")

    sign_in(other, hal["name"])
    other.press("#account-ways-out [type=submit]")
    other.choose("#open-club")
    expect(other("#club-results li")).to_have_count(2)
    expect(other("#enter-result, #club-results li button")).to_have_count(0)
    press(owner, f"Make a helper: {hal['name']}")
    expect(owner("#club-news")).to_contain_text("is now a helper")
    other.page.reload()
    expect(other("#enter-result")).to_be_visible()
    expect(other("[name=part][value=Members]")).to_have_count(0)
    press(owner, f"Remove: {hal['name']}")
    answer(owner, "remove")
    expect(owner("#club-members :focus")).to_have_text("Let in")
    other.page.reload()
    expect(other("#club-error")).to_contain_text("isn’t one of yours")


def club_tour(device, api):
    nan, club = register(api, "Nan"), unique("The Wheatsheaf Cribbage")
    long, key = "Wilhelmina Wolmar-Featherstonehaugh", nan["key"]
    come_back_as(device, nan)
    device.choose("#open-club")
    expect(device("#first-result")).to_be_visible()
    yield "none"
    enter(api.away, club, [long, "שרה לוי", "Di", "Bob"], [121, 60], key)
    typo = enter(api.away, club, ["Ann", "Bob"], [121, 89], key)
    api.away.send("PATCH", f"/v1/results/{typo['id']}", {"scores": [121, 98]}, token=key)
    evening_on_boards(api.away, club, "Spring cup", ["Ann", "Bob"], [121, 99], key)
    [host] = api.away.create(nan["name"], {}, club=club, token=key)
    visitor = api.post("/v1/players", {"name": "Ann", "kind": "visitor"})
    api.away.join(host.view()["code"], "Ann", token=visitor["key"])
    device.page.reload()
    for part, last in [
        ("Standings", ".namesakes"),
        ("Evenings", "li"),
        ("Results", "#club-corrections li"),
        ("Members", "li"),
    ]:
        show(device, part)
        if part == "Results":
            device.press("#club summary")
        if part == "Members":
            device.press("#publish-club")
            expect(device("#club-link")).to_be_visible()
        expect(device(f"#club {last}").first).to_be_visible()
        yield part.lower()
    device.expected_failures.append("status of 422")
    device.press("#enter-result")
    save(device, player_0="Ann", score_0=112, player_1="Bobb", score_1=89)
    expect(device("#club-form-error")).to_be_visible()
    yield "mistake"
    fill(device, seats=4, game="walkover")
    yield "walkover"


def test_every_part_fits_a_phone_with_large_text_and_axe_finds_nothing(new_device, api):
    device, faults = new_device(**PHONE, **AWAY), []
    for screen in club_tour(device, api):
        found = audit(device)
        for width, height in [(1280, 800), (640, 360), (360, 640)]:
            device.resize(width, height)
            found += device.page.evaluate(FAULTS)
            photograph(device, name := f"club-{screen}-{width}x{height}")
        found += faults_with_large_text(device, name)
        faults += [(screen, fault) for fault in found]
    assert not faults, "\n".join(map(str, faults))
