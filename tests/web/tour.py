"""Every screen and dialog of the table, brought up in turn."""

from playwright.sync_api import expect

from tests.support.api import play_until


def tour(device, names):
    """Yields the name of each. The first of `names` is the device's."""
    device.open()
    device("[value='classic 121']").check()
    yield "menu"
    device("[value=join]").check()
    yield "join"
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
    for dialog, opener in [("instructions", "#open-instructions"), ("abandon", "#new-game")]:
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
