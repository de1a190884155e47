"""Tournaments on real boards: the organiser's phone, the players', paper and a television."""

from playwright.sync_api import expect

from tests.support.api import ok, unique
from tests.support.processes import Server
from tests.support.tournaments import cards, create
from tests.web.conftest import QUICK_TO_OPEN
from tests.web.device import AWAY, PHONE, Device
from tests.web.evenings import (
    AFTER_THE_END,
    TELEVISION,
    attend,
    entrants_of,
    get_a_code,
    give_score,
    join_by_code,
    let_pass,
    score,
)

MARKUP = "<img src=x>"


def winner_button(name):
    return f"#round-games .sides button:has-text('{name}')"


def names_in(view, pairing):
    return [view["entrants"][number]["name"] for number in pairing["entrants"]]


def test_a_secretary_runs_a_clubs_evening_with_a_latecomer_and_a_typo(new_device, api):
    phone, screen = new_device(**PHONE), new_device(**TELEVISION)
    club_id = create(api, open=True, club=unique("Harbour"))[0].view()["club_id"]
    phone.page.goto(f"{api.url}/#organise/{club_id}")
    expect(phone("[name=club]")).to_have_value(club_id)
    phone("[name=organiser]").fill("Sue")
    for choice in ("boards", "organise"):
        phone(f"#organise [value={choice}]").check()
    expect(phone("[name=clock]:visible, [name=hints]:visible")).to_have_count(0)
    evening = get_a_code(phone)
    phone("#added-name").focus()
    for name in ("Ann", "Bob", "ann", MARKUP, "Di"):
        phone.page.keyboard.type(f"{name}\n")
    expect(phone("#entrants .name")).to_have_text(["Ann", "Bob", MARKUP, "Di"])
    expect(phone("#add-error")).to_contain_text("ann\u2069 was not added")
    expect(phone("#add-bots")).to_be_hidden()
    expect(phone("#tournament-club")).to_have_attribute("href", f"#club/{club_id}")
    phone.press("#start-tournament")

    expect(phone("#shown-round")).to_have_value("1")
    screen.open()
    screen("[value=join]").check()
    screen("[name=code]").fill(phone.read("#room-code").rpartition(":")[2])
    screen.press("#watch")
    view = evening.view()
    first, second = evening.playing().values()
    for device in (phone, screen):
        expect(device("#games .table-number")).to_have_text(["Table 1", "Table 2"])
        dealers = [names_in(view, each)[each["dealer"]] for each in (first, second)]
        expect(device("#games .sides > :has-text('deals') .name")).to_have_text(dealers)
    phone.press(winner_button(names_in(view, first)[1]))
    phone.page.keyboard.type("121\n")
    expect(phone("#result-error")).to_contain_text("from 0 to 120")
    give_score(phone, 89)
    expect(screen("#games .finished b")).to_have_text(["89", "121"])
    phone.press(winner_button(names_in(view, second)[0]))
    phone.press("#walkover")
    expect(screen("#games h3")).to_have_text("Round 2")

    phone.press("#show-players")
    phone("#added-name").fill("Ed")
    phone.press("#add-name")
    expect(phone("#redrawn")).to_contain_text("drawn again. Print the score cards again.")
    phone.press("#show-sheets")
    check_printed_cards(phone, evening.view())
    phone.press("#leave-sheets")
    expect(phone("#redrawn")).to_be_empty()

    while playing := evening.playing():
        view = evening.view()
        pairing = min(playing.values(), key=lambda each: each["round"])
        expect(phone("#shown-round")).to_have_value(str(pairing["round"]))
        phone.press(winner_button(view["entrants"][min(pairing["entrants"])]["name"]))
        give_score(phone, 100)
    expect(screen("#champion .name")).to_have_text(evening.view()["winner_name"])

    phone("#shown-round").select_option("1")
    phone.press(".correct >> nth=0")
    expect(phone("#losing-score")).to_have_value("89")
    give_score(phone, 98)
    expect(phone("#games .match >> nth=0")).to_contain_text("corrected")
    assert evening.view()["pairings"][0]["scores"] == [[98, 121]]
    phone.press(".correct >> nth=1")
    phone.press("#void-result")
    phone.press("[value=void]")
    expect(phone("#champion")).to_be_hidden()
    let_pass(screen, AFTER_THE_END)
    expect(screen("#games .playing .name")).to_have_text(names_in(view, second))
    expect(screen("#score-cards .name")).to_have_text([x[0] for x in cards(evening.view())])

    phone("#added-name").fill("Flo")
    phone.press("#add-name")
    expect(phone("#add-error")).to_contain_text("too late to enter, since someone has begun")
    assert "Flo" not in entrants_of(evening)
    expect(screen("img")).to_have_count(0)


def check_printed_cards(device, view):
    device.page.emulate_media(media="print")
    try:
        expect(device(".sheet caption")).to_have_text([x["name"] for x in view["entrants"]])
        expect(device("button:visible")).to_have_count(0)
        rows = device(".sheet >> nth=-1").locator("tbody tr").all()
        printed = [row.locator("> :visible").all_inner_texts() for row in rows]
    finally:
        device.page.emulate_media(media="null")
    last, expected = len(view["entrants"]) - 1, []
    for each in sorted(view["pairings"], key=lambda each: each["round"]):
        if last in each["entrants"]:
            side = each["entrants"].index(last)
            deal = "You" if each["dealer"] == side else "They"
            where = [str(each["round"]), str(each["table"])]
            expected.append([*where, names_in(view, each)[1 - side], deal, *[""] * 5])
    assert printed == expected != []


def test_players_find_their_places_report_and_agree_and_a_dispute_is_settled(new_device, api):
    desk, ann, bob = new_device(), new_device(**PHONE), new_device(**AWAY)
    organiser, *_ = create(api, "Ann", "Bob", play="boards", games=2, start=True)
    attend(desk, organiser=organiser)
    code = organiser.view()["room_code"]
    join_by_code(ann, code, "Annie")
    expect(ann("#enter-error")).to_contain_text("isn\u2019t on the list")
    ann("#entrant-name").fill("ann")
    ann.press("#enter-button")
    join_by_code(bob, code, "Bob")
    expect(ann("#reporting h3")).to_have_text("Round 1 · Table 1")
    expect(bob("#reporting")).to_contain_text("You play \u2068Ann")
    expect(bob("#withdraw")).to_be_hidden()

    def report(device, winner, losing):
        device.press(".report-score >> nth=0")
        expect(device("#walkover")).to_be_hidden()
        device(f"#result-winner label:has-text('{winner}') input").check()
        give_score(device, losing)

    report(ann, "Ann", 80)
    expect(ann("#reporting h3")).to_have_text(["Round 1 · Table 1", "Round 2 · Table 1"])
    bob.page.reload()
    expect(bob("#reporting")).to_contain_text(f"Ann\u2069 won {score(121, 80)}")
    bob.press(".agree")
    expect(ann("#your-card .outcome >> nth=0")).to_have_text(f"Won {score(121, 80)} 3 points")

    bob.expected_failures.append("status of 401")
    organiser.holding(None).post("join", {"name": "Bob", "code": code})
    expect(bob("#menu-error")).to_contain_text("Another phone has joined under your name")
    join_by_code(bob, code, "Bob")

    report(ann, "Bob", 110)
    report(bob, "Bob", 101)
    for losing in (110, 101):
        expect(desk(".dispute")).to_contain_text(score(121, losing))
    desk.press(".dispute button")
    desk("#result-winner label:has-text('Bob') input").check()
    give_score(desk, 111)
    expect(bob("#tournament-news")).to_contain_text("You finished 2nd of 2")
    assert cards(organiser.view()) == [("Ann", 2, 1, 3, 31), ("Bob", 2, 1, 2, -31)]


def test_pairs_play_a_knockout_whose_earlier_results_are_fixed_by_later_ones(device, api):
    pairs = [{"name": each, "partner": {"name": f"{each}'s Pat"}} for each in ("Ann", "Bob")]
    options = {"play": "boards", "partners": True, "format": "knockout", "best_of": 3}
    organiser, *_ = create(api, *pairs, **options)
    attend(device, organiser=organiser)
    device("#added-name").focus()
    device.page.keyboard.type("Cy\nDi\n")
    expect(device("#field-size")).to_have_text("3 pairs")
    device.press("#start-tournament")
    device.press(winner_button("Cy & Di"))
    give_score(device, 99)
    expect(device("#round-games")).to_contain_text("Game 1: \u2068Cy & Di\u2069 beat")
    device.press(winner_button("Cy & Di"))
    device.press("#walkover")
    expect(device("#shown-round :checked")).to_have_text("Final")
    ok(organiser.put(1, 121, 60))

    device.press("#earlier-round")
    device.press(".correct")
    device.press("#void-result")
    device.press("[value=void]")
    expect(device("#result-error")).to_contain_text("A later game depends on that result")
    device("#result-game").select_option("0")
    give_score(device, 90)
    assert organiser.view()["pairings"][0]["margins"] == [31, 10]


def test_a_television_outlasts_a_restart_and_shows_a_tiebreak(browser, tmp_path):
    server = Server(tmp_path, command=QUICK_TO_OPEN)
    screen = Device(browser, server.api, **TELEVISION)
    try:
        organiser, *_ = create(server.api, "Ann", "Bob", play="boards", games=2, start=True)
        screen.page.goto(f"{server.url}/#{organiser.view()['room_code']}")
        screen.press("#watch")
        expect(screen("#games h3")).to_have_text("Round 1")
        screen.expected_failures += ["net::ERR_", "status of 503"]
        server.stop()
        expect(screen("#connection")).to_have_text("Reconnecting…")
        server.start()
        for number, pairing in enumerate(organiser.view()["pairings"]):
            ok(organiser.put(number, *(121 if x == number else 100 for x in pairing["entrants"])))
        expect(screen("#games h3")).to_have_text("Tiebreak")
        ok(organiser.put(2, 121, 120))
        screen.page.reload()
        expect(screen("#tiebreaks")).to_contain_text(score(121, 120))
        assert screen.faults == []
    finally:
        screen.context.close()
        server.kill()
