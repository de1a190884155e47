"""Saying, hearing and muting the fixed phrases."""

from playwright.sync_api import expect

from muggins_engine import PHRASES
from tests.support.deals import at_discard, at_play

SHOWN_FOR = 6000


def say(device, words):
    device.press("#open-phrases")
    device.press(f"#phrase-list :text('{words}')")


def test_phrases_are_heard_in_play_and_after_it_unless_they_are_muted(device, api):
    ann, bob = at_play(api)
    device.sit(ann)
    expect(device("#phrase-list button")).to_have_text(list(PHRASES.values()))
    say(device, "Good luck!")
    expect(device("#me .bubble")).to_have_text("Good luck!")
    said = bob.move("say", phrase="thanks")["events"][-1]
    expect(device("#opponents .bubble")).to_have_text("Thank you!")
    expect(device("#heard")).to_have_text(said["say"])
    assert device.fire(SHOWN_FOR) == 2
    expect(device(".bubble")).to_have_count(0)

    device.press("#open-phrases")
    device("#mute").check()
    device.wait_until(lambda: ann.view()["you"]["mutes"])
    device.page.reload()
    device.settle()
    bob.move("say", phrase="oops")
    device.step(device.settle())
    expect(device(".bubble, #heard:not(:empty)")).to_have_count(0)
    device.press("#open-phrases")
    expect(device("#mute")).to_be_checked()
    device("#mute").uncheck()
    device.wait_until(lambda: not ann.view()["you"]["mutes"])
    device.page.keyboard.press("Escape")

    bob.move("resign")
    expect(device("#results")).to_be_visible()
    bob.move("say", phrase="good_game")
    expect(device("#heard")).to_contain_text("Good game!")
    expect(device("#heard")).to_have_css("opacity", "1")
    say(device, "Well played!")
    expect(device("#heard")).to_contain_text("Well played!")


def test_a_phrase_leaves_a_discard_half_made_and_the_computer_is_not_spoken_to(table, api):
    ann, bob = at_discard(api)
    first, second = table.sit(ann)["you"]["hand"][:2]
    table.tap_cards(first)
    bob.move("say", phrase="hello")
    view = table.settle()
    table.tap_cards(second)
    assert set(table.after(view)["you"]["discards"]) == {first, second}

    table.sit(api.create("Ann", {"bot": "novice"})[0])
    expect(table("#open-phrases")).to_be_hidden()
