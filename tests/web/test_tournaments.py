"""Organising a tournament at the table, entering one, and going from game to game."""

from playwright.sync_api import expect

from tests.support.api import ok, play_past_discards
from tests.support.tournaments import cards, create
from tests.web.device import PHONE
from tests.web.evenings import (
    BEFORE_A_GAME,
    LINGER,
    READING,
    TELEVISION,
    at_the_table,
    attend,
    begin_organising,
    entrants_of,
    get_a_code,
    let_pass,
    link_to,
    score,
)

MARKUP = "<img src=x><b>&amp;"
LONG_PAUSE = 2000


def test_an_evening_goes_from_the_menu_to_its_winner_on_a_phone_and_a_television(new_device):
    ann, screen = new_device(**PHONE), new_device(**TELEVISION)
    begin_organising(ann, "Ann")
    ann("[name=title]").fill(MARKUP)
    evening = get_a_code(ann)
    expect(ann("#start-tournament")).to_be_disabled()
    screen.page.goto(f"{ann.api.url}/#{ann.read('#tournament-code')}")
    screen.press("#watch")
    bob, cy = evening.join("Bob"), evening.join(MARKUP)
    expect(screen("#entrants li")).to_have_text(["Ann", "Bob", MARKUP])
    expect(screen("#tournament-name")).to_have_text(MARKUP)
    expect(screen("button:visible")).to_have_text(["Menu"])

    ann.press("#start-tournament")
    expect(screen("#playing-now li")).to_have_count(1)
    while (view := evening.view())["status"] != "finished":
        [pairing] = [each for each in view["pairings"] if each["status"] == "playing"]
        loser = (None, bob, cy)[max(pairing["entrants"])]
        if 0 in pairing["entrants"]:
            ann.wait_until(lambda: ann.fire(BEFORE_A_GAME) or ann.fire(LINGER))
            assert at_the_table(ann)["id"] == pairing["game_ids"][0]
        loser.game().move("resign")
        number = view["pairings"].index(pairing)
        evening.until(
            lambda now, n=number: (
                now["pairings"][n]["status"] == "finished"
                and (now["winner"] == 0 or any(x["status"] == "playing" for x in now["pairings"]))
            )
        )

    expect(ann("#series")).to_have_text("You have won the tournament!")
    expect(ann("#counted-as")).to_contain_text("by 10, a walkover")
    ann.press("#to-standings")
    expect(ann("#your-card .outcome")).to_have_text(["Won by 10 walkover"] * 2)
    for device in (ann, screen):
        expect(device("#champion .name")).to_have_text("Ann")
        expect(device("#score-cards .name")).to_have_text([line[0] for line in cards(view)])
        shown = device("#score-cards td").all_inner_texts()
        assert [int(each.replace("\u2212", "-")) for each in shown] == [
            figure for line in cards(view) for figure in line[1:]
        ]
        expect(device("img")).to_have_count(0)
    ann.press("#leave-hall")
    expect(ann("#menu .buttons button:visible")).to_have_text(["Next"])


def test_an_organiser_who_does_not_play_mends_an_odd_field_and_sees_someone_home(device):
    begin_organising(device, "Ann")
    device("[value=organise]").check()
    evening = get_a_code(device)
    for count in (1, 2):
        device.press("#add-bot")
        expect(device("#entrants li")).to_have_count(count)
    for name in ("Bob", "Cy", "Di"):
        evening.join(name)
    expect(device("#entrants .tag")).to_have_text(["bot", "bot"])
    device("#games-each").select_option("3")
    device.page.reload()
    expect(device("#start-note")).to_contain_text("5 players can\u2019t each play 3 games")
    expect(device("#start-tournament")).to_be_disabled()
    device.press("[aria-label*='Novice 2']")
    device.press("[value=withdraw]")
    expect(device("#field-size")).to_have_text("4 players")
    device.press("#start-tournament")
    expect(device("#tournament-terms")).to_contain_text("3 games each")
    assert entrants_of(evening) == ["Novice", "Bob", "Cy", "Di"]
    expect(device("#your-part")).to_be_hidden()

    device.press("#show-players")
    device.press("#entrants li:has-text('Cy') button")
    device.press("[value=withdraw]")
    expect(device("#score-cards th:has-text('left') .name")).to_have_text("Cy")
    device.expected_failures.append("status of 404")
    device.press("#delete-tournament")
    device.press("[value=delete]")
    expect(device("#menu-error")).to_contain_text("has been deleted")
    assert device.api.send("GET", evening.path).status_code == 404


def test_a_guest_enters_by_code_is_removed_and_cannot_enter_again_by_a_pasted_link(device, api):
    organiser, _ = create(api, "Ann", open=True)
    code = organiser.view()["code"]
    device.page.goto(f"{api.url}/#{code}")
    expect(device("#whose-game")).to_contain_text("Tuesday\u2069: a tournament")
    device("[name=player]").fill("ann")
    device.press("#start")
    expect(device("#enter-error")).to_contain_text("Someone has entered under your name")
    device("#entrant-name").fill("Bob")
    device.press("#enter-button")
    expect(device("#tournament-news")).to_contain_text("You are in")
    expect(device("#entrants button, #starting:visible")).to_have_count(0)
    # The invitation, opened again, leads to the same place.
    tab = device.context.new_page()
    tab.goto(f"{api.url}/#{code}")
    expect(tab.locator("#entrants .you")).to_have_text("Bob")
    tab.close()

    # A request may be on its way with the token that this ends.
    device.expected_failures.append("status of 401")
    organiser.post("withdraw", {"entrant": 1})
    expect(device("#tournament-news")).to_have_text("You are no longer in this tournament.")
    device.press("#leave-hall")
    device("[value=join]").check()
    device("[name=code]").fill(f"Come along! {link_to(organiser)}.")
    device.expected_failures.append("status of 403")
    device.press("#enter-button")
    expect(device("#enter-error")).to_contain_text("The organiser took you out")
    assert entrants_of(organiser) == ["Ann"]


def test_a_pause_in_typing_a_long_code_does_not_count_as_a_wrong_one(device, api):
    code = create(api, open=True)[0].view()["code"]
    device.open()
    device("[value=join]").check()
    device.hold(LONG_PAUSE)
    device("[name=code]").press_sequentially(code[:4])
    assert "get_code" not in device.operations
    device("[name=code]").press_sequentially(code[4:])
    expect(device("#whose-game")).to_contain_text("Tuesday")
    assert (device.fire(LONG_PAUSE), "get_code" in device.operations) == (0, True)


def test_a_late_comer_is_told_so_and_can_watch_until_it_is_deleted(device, api):
    organiser, *_ = create(api, "Ann", "Bob", open=True)
    code = organiser.view()["code"]
    organiser.post("start")
    device.page.goto(f"{api.url}/#{code}")
    expect(device("#whose-game")).to_contain_text("takes no more entries")
    device("[name=player]").fill("Cy")
    device.press("#start")
    expect(device("#tournament-news")).to_contain_text("too late to enter")
    expect(device("#playing-now .name")).to_have_count(2)

    device.go_offline()
    expect(device("#connection")).to_have_text("Reconnecting…")
    organiser.post("withdraw", {"entrant": 0})
    device.go_offline(False)
    expect(device("#champion .name")).to_have_text("Bob")
    ok(api.send("DELETE", organiser.path, token=organiser.token))
    device.expected_failures.append("status of 404")
    device.page.reload()
    expect(device("#menu-error")).to_have_text("That tournament has been deleted, or has expired.")


def test_each_result_is_seen_before_the_next_game_through_reloads_and_the_standings(device, api):
    organiser, ann, bob = create(api, "Ann", "Bob", format="knockout", best_of=5, start=True)
    attend(device, ann)
    expect(device("#tournament-news")).to_contain_text("Final: you play \u2068Bob")
    device.press("#play-now")
    at_the_table(device)
    device.choose("#open-tournament")
    expect(device("#play-now")).to_have_text("Back to your game")
    assert device.fire(BEFORE_A_GAME) == 0

    # It ends while she is looking at the draw.
    (first := bob.game()).move("resign")
    expect(device("#winner")).to_have_text("You win!")
    second = bob.game(after=first)
    device.page.reload()
    expect(device("#series")).to_have_text(f"The final stands at {score(1, 0)}.")
    expect(device("#results-note")).to_contain_text("Final, game 2")
    device.choose("#open-instructions")
    assert (device.fire(LINGER), device.fire(READING)) == (0, 1)
    device.page.keyboard.press("Escape")
    expect(device("#results")).to_be_visible()
    let_pass(device, READING)
    assert at_the_table(device)["id"] == second.game_id

    # A game outlasts its tournament.
    device.expected_failures.append("status of 404")
    ok(api.send("DELETE", organiser.path, token=organiser.token))
    second.move("resign")
    expect(device("#results-note")).to_have_text("The tournament has been deleted.")
    device.press("#to-menu")
    expect(device("#menu .buttons button:visible")).to_have_text(["Start"])


def test_giving_up_costs_one_game_and_withdrawing_the_rest_even_offline(device, api):
    organiser, ann, _ = create(api, "Ann", "Bob", games=3, start=True)
    attend(device, ann)
    device.press("#play-now")
    at_the_table(device)
    device.choose("#new-game")
    device.press("[value=leave]")
    expect(device("#tournament-news")).to_contain_text("Game 2 of 3")
    expect(device("#your-card .outcome")).to_contain_text("Lost")
    let_pass(device, BEFORE_A_GAME)
    at_the_table(device)

    device.go_offline()
    device.choose("#new-game")
    device.press("[value=withdraw]")
    expect(device("#tournament")).to_be_visible()
    assert device.fire(BEFORE_A_GAME) == 0
    device.go_offline(False)
    expect(device("#tournament-news")).to_have_text("You are no longer in this tournament.")
    assert [line[:3] for line in cards(organiser.finished())] == [("Bob", 3, 3), ("Ann", 3, 0)]


def test_a_game_against_the_computer_gives_way_and_is_kept(device, api):
    organiser, ann, bob = create(api, "Ann", "Bob")
    attend(device, ann)
    device.press("#leave-hall")
    device.start("Ann")
    casual = device.settle()
    organiser.post("start")
    let_pass(device, BEFORE_A_GAME)
    expect(device("#tournament-news")).to_contain_text("against the computer will be kept")
    let_pass(device, BEFORE_A_GAME)
    assert at_the_table(device)["id"] == ann.game().game_id

    players = [ann.game(), bob.game()]
    pegged = [side["score"] for side in play_past_discards(players)["sides"]]
    players[1].move("resign")
    counted = score(121, pegged[1])
    expect(device("#counted-as")).to_contain_text(f"{counted}: \u2068Bob\u2069 resigned at")
    expect(device("#results-note")).to_contain_text("against the computer is in the menu")
    device.press("#to-standings")
    expect(device("#your-card .outcome")).to_contain_text(f"Won {counted} they resigned at")
    device.press("#leave-hall")
    device.press("#resume")
    back = at_the_table(device)
    assert (back["id"], back["result"]) == (casual["id"], None)


def test_a_game_with_people_or_another_tournament_is_given_up_only_after_asking(device, api):
    organiser, ann, _ = create(api, "Ann", "Bob")
    attend(device, ann)
    device.press("#leave-hall")
    device.start("Ann", company="host")
    casual = device.player
    organiser.post("start")
    device.press("#summons")
    device.press("#play-now")
    assert (device.fire(BEFORE_A_GAME), casual.view()["result"]) == (0, None)
    device.press("[value=leave]")
    assert at_the_table(device)["id"] == ann.game().game_id
    device.wait_until(lambda: casual.view()["result"])

    [second], [third] = (create(api, open=True, name=name) for name in ("Second", "Third"))
    for other, answer in [(second, "stay"), (second, "both"), (third, "withdraw")]:
        assert entrants_of(other) == []
        device.page.goto(link_to(other))
        expect(device("#tournament-name")).to_have_text(other.view()["name"])
        device.press("#enter-button")
        device.press(f"[value={answer}]")
        expect(device("#entrants .you")).to_have_count(int(answer != "stay"))
    device.wait_until(lambda: entrants_of(second) == [])
    assert entrants_of(organiser) == ["Ann", "Bob"]
    device.choose("#open-tournaments")
    device.press("#tournament-list li:has-text('Being played') button")
    expect(device("#play-now")).to_have_text("Back to your game")


def test_a_bracket_with_byes_sets_each_match_level_with_the_one_it_feeds(device, api):
    organiser, *players = create(api, *"ABCDE", format="knockout", start=True)
    device.page.goto(link_to(organiser))
    expect(device("#bracket h4")).to_have_text(["Quarter-finals", "Semi-finals", "Final"])
    players[3].game().move("resign")
    expect(device(".match .won .name")).to_have_text("E")
    organiser.post("withdraw", {"entrant": 3})
    expect(device(".match.finished p")).to_have_text(["Dleft", "E✓walkover+10"])
    expect(device(".match.playing .name")).to_have_text(["A", "E", "B", "C"])
    feeder, upper, lower, final = [
        box["y"] + box["height"] / 2 for box in (x.bounding_box() for x in device(".match").all())
    ]
    assert upper < feeder < final < lower
