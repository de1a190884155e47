"""Other people's bots as opponents."""

from playwright.sync_api import expect

from tests.web.evenings import begin_organising, entrants_of, get_a_code

PATIENCE, BETWEEN_LOOKS = 15_000, 20_000


def challenge(device, name):
    device("#menu [value=online]").check()
    device("[name=rival]").select_option(name)
    device.start("Ann")


def test_a_bot_that_comes_online_is_challenged_and_declines_is_silent_or_accepts(
    device, api, bring_online
):
    device.open()
    name, key = bring_online()
    device.wait_until(lambda: device.fire(BETWEEN_LOOKS))
    challenge(device, name)
    api.post(f"{device.player.path}/decline", {"reason": "I am <b>resting"}, token=key)
    expect(device("#menu-error")).to_contain_text("declined to play: “\u2068I am <b>resting")

    challenge(device, name)
    expect(device("#arrivals .tag")).to_have_text("bot")
    device.wait_until(lambda: device.fire(PATIENCE))
    expect(device("#waiting-news")).to_contain_text("It may have gone offline")
    device.press("button:text('Use the computer')")
    expect(device("#opponents .plate")).to_contain_text("NoviceBot")
    device.player.move("resign")
    device.press("#to-menu")

    challenge(device, name)
    api.post(f"{device.player.path}/accept", {}, token=key)
    expect(device("#opponents .plate")).to_contain_text(f"{name}Bot")
    expect(device("#me .plate")).not_to_contain_text("Bot")


def test_bots_invited_to_a_knockout_accept_decline_or_are_left_out(device, bring_online):
    bots = dict(bring_online() for _ in range(3))
    willing, unwilling, silent = bots
    begin_organising(device, "Ann")
    for choice in ("knockout", "3"):
        device(f"#organise input[value='{choice}']").check()
    knockout = get_a_code(device)
    for name in bots:
        device("#added-bot").select_option(f"invite:{name}")
        device.press("#add-bot")
        expect(device("#entrants")).to_contain_text(name)
    knockout.holding(bots[willing]).post("accept")
    knockout.holding(bots[unwilling]).post("withdraw")
    expect(device("#absent")).to_contain_text("won\u2019t be playing")
    expect(device("#entrants li:has(small) .name")).to_have_text(silent)
    expect(device("#start-note")).to_contain_text("will be left out")
    device.press("#start-tournament")
    expect(device("#bracket .entrant")).to_have_text(["Ann", f"{willing}bot"])
    assert (entrants_of(knockout), knockout.view()["best_of"]) == (["Ann", willing], 3)
