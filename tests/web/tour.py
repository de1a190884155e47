"""Every screen and dialog of the table, brought up in turn."""

from playwright.sync_api import expect

from tests.support.api import Player, ok, play_until, unique
from tests.support.tournaments import create
from tests.web.accounts import PASSWORD, come_back_as, fill_in, open_account, register
from tests.web.evenings import attend, begin_organising, link_to
from tests.web.strangers import find, go_online, play_rated, seek

TITLE = "The Harbour Club\u2019s Tuesday night"


def tour(device, names):
    """Yields the name of each. The first of `names` is the device's."""
    device.open()
    device("[value='classic 121']").check()
    yield "menu"
    device("[value=join]").check()
    yield "join"
    device("#sidebar").evaluate("drawer => drawer.classList.add('open')")
    expect(device("#set-notify")).to_be_visible()
    yield "options"
    device.page.keyboard.press("Escape")
    device("[name=player]").fill(names[0])
    device("[value=host]").check()
    device(f"[name=players][value='{len(names)}']").check()
    device.press("#start")
    expect(device("#trivia")).to_be_visible()
    yield "trivia"
    device.skip_trivia()
    code, players = device.player.view()["code"], [device.player]
    players += [device.api.join(code, name) for name in names[1:-1]]
    expect(device("#arrivals .here")).to_have_count(len(players))
    expect(device("#offer-notify")).to_be_visible()
    yield "waiting"

    players.append(device.api.join(code, names[-1]))
    for phase in ("cut_for_deal", "discard", "play", "count", "muggins"):

        def is_mine(view, phase=phase):
            has_cards = phase != "play" or len(view["pile"]) > 1
            return view["phase"] == phase and 0 in view["waiting_on"] and has_cards

        play_until(players, is_mine)
        view = device.settle()
        if phase == "count":
            device.tap_cards(*view["show"]["cards"][:2])
        yield phase
        if phase == "discard":
            device.choose("#sidebar-hint")
            expect(device("#close-notice")).to_be_visible()
            yield "hint"
    for dialog, opener in [("instructions", "#open-instructions"), ("question", "#new-game")]:
        device.choose(opener)
        expect(device(f"#{dialog}")).to_be_visible()
        yield dialog
        device.page.keyboard.press("Escape")
    players[1].move("resign")
    expect(device("#shuffle")).to_be_visible()
    yield "results"
    device.press("#open-review")
    device("#review-later").dispatch_event("click")
    yield "review"
    device.page.keyboard.press("Escape")
    device.choose("#open-statistics")
    expect(device("#standings")).to_be_visible()
    yield "statistics"
    device.page.keyboard.press("Escape")

    # The longest names that the computer takes, beside the widest scores.
    computers = [{"bot": "random"}] * (len(names) - 2)
    setup = {"dealer": 0, "scores": [100] * len(view["sides"])}
    players = device.api.create(*names[:2], *computers, away_seconds=1, setup=setup)
    play_until(players, lambda view: view["phase"] == "play" and view["waiting_on"] == [1])
    device.sit(players[0])
    expect(device("#call-off")).to_be_visible()
    yield "absence"


def tournament_tour(device, names):
    """The same for tournaments, with so many entrants, and a bot online."""
    device.come_back("sessionStorage", seat={})
    for choice in ("computer", "online"):
        device(f"#menu [value={choice}]").check()
    yield "online"
    begin_organising(device, names[0])
    device("[value=playoff]").check()
    yield "organise"
    device.press("#more-choices-title")
    device("[name=clock]").select_option("60")
    device("[name=club]").select_option("new")
    yield "more choices"

    options = {"games": 2, "playoff": {}, "open": True, "clock": {"seconds": 3600}}
    organiser, *players = create(device.api, *names, name=TITLE, **options)
    attend(device, players[0], organiser)
    yield from _also_watched(device, organiser, "entries")
    organiser.post("start")
    device.press("#play-now")
    expect(device("#table")).to_be_visible()
    yield "clock"
    _play_a_round(organiser, players, 1)
    expect(device("#results-note")).to_contain_text("you play")
    yield "interval"
    device.press("#to-standings")
    yield from _also_watched(device, organiser, "evening")
    _play_a_round(organiser, players, 2)
    while (last := organiser.view()["pairings"][-1])["stage"] == "tiebreak":
        _play_a_round(organiser, players, last["round"])
    expect(device("#bracket")).to_be_visible()
    yield from _also_watched(device, organiser, "playoff")


def boards_tour(device, names):
    """An evening on real boards, as an organiser who plays too has it."""
    organiser, *players = create(device.api, *names, name=TITLE, play="boards", approval=True)
    organiser.join("Zebedee Latecomer")
    device.come_back("sessionStorage", seat={})
    attend(device, players[0], organiser)
    expect(device("#entrants .pending")).to_be_visible()
    yield "names"
    organiser.post("start", {"games": 4})
    (own, pairing), (other, _), *_ = sorted(
        organiser.playing().items(), key=lambda each: 0 not in each[1]["entrants"]
    )
    for entrant, scores in zip(pairing["entrants"], [(121, 98), (89, 121)], strict=True):
        ok(players[entrant].put(own, *scores))
    for losing in (70, 107):
        ok(organiser.put(other, 121, losing))
    expect(device("#round-games .tag:has-text('corrected')")).to_be_visible()
    yield from _also_watched(device, organiser, "tables")
    device.press(".correct")
    yield "result"
    device.press("#cancel-result")
    device.press("#show-players")
    yield "players"
    device.press("#show-sheets")
    yield "score cards"
    device.choose("#open-tournaments")
    expect(device("#tournament-list li")).to_have_count(1)
    yield "tournaments"
    device.page.keyboard.press("Escape")
    device.come_back("localStorage", entries=[])
    device.page.goto(link_to(organiser))
    expect(device("#entrant-code")).to_be_visible()
    yield "finding a place"


def account_tour(device):
    """For a device that is away from home."""
    name = unique("Ann")
    device.open()
    yield "stranger's menu"
    open_account(device, "sign-in")
    yield "sign in"
    device.press("#to-recover")
    yield "recover"
    device.page.keyboard.press("Escape")
    device.start(name, company="host")
    open_account(device)
    expect(device("#game-list li, #device-list li")).to_have_count(2)
    yield "visitor"
    device.press("#to-other-device")
    expect(device("#qr")).to_be_visible()
    yield "other device"
    device.press("#account-back")
    device.press("#to-keep")
    yield "keep"
    fill_in(device, new_password=PASSWORD)
    expect(device("#the-recovery-code")).to_be_visible()
    yield "recovery code"
    device.press("#code-is-kept")
    expect(device("#game-list li, #device-list li")).to_have_count(2)
    yield "registered"
    for page in ("rename", "new-password", "new-code", "erase"):
        device.press(f"#to-{page}")
        yield page
        device.press("#account-back")
    host = unique("Bob")
    key = device.api.post("/v1/players", {"name": host})["key"]
    device.api.create(host, {"invite": name}, token=key)
    device.come_back("sessionStorage", seat={})
    expect(device("#open-games")).to_have_text("Your games (2)")
    yield "registered menu"
    device.press("#open-games")
    device.press("#game-list li:has-text('invited') button")
    expect(device("#accept")).to_be_visible()
    yield "invited"


def meeting_tour(device):
    """Playing online, as a registered player with a few rated games."""
    api = device.api
    own, rival = (register(api, f"Wilhelmina Wolmar-{end}") for end in ("Mawson", "Dow"))
    for loser in (0, 1, 1):
        play_rated(api, own, rival, loser)
    api.create(rival["name"], {}, token=rival["key"], public=True)
    api.create(rival["name"], {"invite": own["name"]}, token=rival["key"])
    come_back_as(device, own)
    go_online(device)
    expect(device("#meeting-invitations li")).to_be_visible()
    yield "play online"
    device("[name=rated]").check()
    find(device)
    yield "seeking"
    other = seek(api, rival["key"], rated=True)
    expect(device("#table")).to_be_visible()
    device.note_seat()
    device.settle()
    device.press("#open-phrases")
    yield "phrases"
    device.press("#phrase-list button >> nth=0")
    other.move("say", phrase="goodbye")
    expect(device(".bubble")).to_have_count(2)
    yield "said"
    device.page.goto(f"{api.url}/#games")
    expect(device(f"#Watch-{other.game_id}")).to_be_visible()
    yield "games"
    device.press(f"#Watch-{other.game_id}")
    expect(device("#spectating")).to_be_visible()
    yield "spectating"
    other.move("resign")
    device.page.goto(f"{api.url}/#")
    expect(device("#rating-change")).to_be_visible()
    yield "rated results"
    device.page.goto(f"{api.url}/#leaderboard")
    expect(device("#meeting-players table")).to_be_visible()
    yield "leaderboard"
    device.page.goto(f"{api.url}/#player/{rival['name']}")
    expect(device("#profile .chart").first).to_be_visible()
    yield "profile"
    device.press("#invite")
    expect(device("[name=invited]")).to_be_visible()
    yield "invite"


def study_tour(device):
    """A game and a hand, by their examples."""
    device.open()
    device.choose("#open-study")
    yield "study"
    device.press("#study-example")
    expect(device("#study .ratings")).to_be_visible()
    yield "game studied"
    device.expected_failures.append("status of 422")
    device("#study-game").fill("Deal 1: Ann deals\nAnn: 5H 5H 6 7 J K")
    device.press("#study-it")
    expect(device("#study-error")).to_be_visible()
    yield "game refused"
    device("[name=subject][value=hand]").check()
    device.press("#study-example")
    expect(device("#study .discards")).to_be_visible()
    yield "hand studied"


def knockout_tour(device, names):
    """With one game of the first round still in play."""
    organiser, *players = create(device.api, *names, name=TITLE, format="knockout", start=True)
    _play_a_round(organiser, players, 1, but=1)
    device.page.goto(link_to(organiser))
    expect(device("#tournament-terms")).to_contain_text("Knockout")
    yield "knockout"
    yield from _watched(device, organiser, "knockout")


def _watched(device, organiser, name):
    device.page.goto(link_to(organiser, "watch"))
    expect(device(".watching #tournament")).to_be_visible()
    yield f"{name} watched"


def _also_watched(device, organiser, name):
    yield name
    yield from _watched(device, organiser, name)
    device.page.goto(link_to(organiser))
    expect(device("#delete-tournament")).to_be_visible()


def _play_a_round(organiser, players, number, but=0):
    """In each game `but` the last few, the later entrant resigns."""

    def pairings(view):
        found = [each for each in view["pairings"] if each["round"] == number]
        return found[: len(found) - but]

    view = organiser.until(lambda view: all(each["game_ids"] for each in pairings(view)))
    for pairing in pairings(view):
        loser = players[max(pairing["entrants"])]
        Player(organiser.api, pairing["game_ids"][0], loser.token).move("resign")
    organiser.until(lambda view: all(each["scores"] for each in pairings(view)))
