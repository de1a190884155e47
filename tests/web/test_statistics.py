"""The same name on any device shows its whole record."""

import json
import re

from playwright.sync_api import expect

from tests.support.api import Player, play_past_discards, play_until, unique
from tests.support.processes import wait_for


def beat(winner, loser):
    play_past_discards(sorted([winner, loser], key=lambda player: player.view()["you"]["seat"]))
    loser.move("resign")


def look_up(device, name):
    device("[name=player]").fill(name)
    device.choose("#open-statistics")


def test_two_households_who_each_hosted_a_game_both_see_one_all_anywhere(new_device):
    ann, bob = unique("Ann"), unique("Bob")
    devices = {ann: new_device(), bob: new_device()}
    for host, guest in ((ann, bob), (bob, ann)):
        home, away = devices[host], devices[guest]
        home.start(host, company="host")
        away.start(guest, home.read("#code"), company="join")
        beat(away.player, home.player)
        for device in (home, away):
            device.press("#to-menu")
    # Each looks on the other's device.
    for name, other in ((ann, bob), (f" {bob.upper()} ", ann)):
        look_up(device := devices[other], name)
        expect(device("#rivals tbody th")).to_contain_text([other])
        expect(device("#rivals td")).to_have_text(["1", "1", "1–1"])
        expect(device("#recent tbody tr")).to_have_count(2)


def test_a_shared_device_shows_the_name_that_is_typed_and_not_the_last_players(device, api):
    ann, bob = unique("Ann"), unique("Bob")
    beat(*api.create(ann, bob))
    device.start(ann)
    device.settle()
    device.choose("#new-game")
    device.press("[value=leave]")
    expect(device("#menu")).to_be_visible()
    look_up(device, bob)
    expect(device("#rivals td")).to_have_text(["0", "1", "0–1"])
    device("#whose-statistics").fill(nobody := unique("Cy"))
    expect(device("#record")).to_contain_text(
        f"No finished games are kept under the name \u2068{nobody}"
    )


def test_games_kept_under_family_names_still_show_and_are_added_up(device, api):
    ann, bob, ours, theirs = map(unique, ("Ann", "Bob", "Ours", "Theirs"))
    beat(*api.create(ann, bob, club=ours))
    beat(*api.create(bob, ann, club=theirs))
    beat(*api.create(ann, bob))
    device.open()
    saved = json.dumps({"player": ann, "club": ours})
    device.page.evaluate("saved => { localStorage['muggins.preferences'] = saved }", saved)
    device.open()
    device.choose("#open-statistics")
    expect(device("#rivals td")).to_have_text(["2", "0", "2–0"])
    device.press("#statistics summary")
    device("#family-names").fill(f"{ours}\n{theirs}\n{ours.upper()}\n")
    expect(device("#rivals td")).to_have_text(["2", "1", "2–1"])


def test_the_means_and_the_familys_standings_are_the_services(device, api):
    ann, bob, cy = map(unique, ("Ann", "Bob", "Cy"))
    play_until(api.create(ann, bob, rules={"target": 61}))
    beat(*api.create(cy, ann))
    device.open()
    look_up(device, ann)
    lines = api.get("/v1/standings", name=[ann, bob, cy])["items"]
    expect(device("#standings tbody th")).to_contain_text([line["name"] for line in lines])
    [own] = [line for line in lines if line["name"] == ann]
    expect(device("#means dd")).to_have_count(3)
    for shown, mean in zip(
        device("#means dd").all_inner_texts(), ("hand", "crib", "pegging"), strict=True
    ):
        assert abs(float(shown) - own[mean]) < 0.051
    expect(device("#recent tbody tr").first).to_contain_text("Lost by resignation")


def test_statistics_open_when_the_opponents_names_would_overflow_a_url(device, api):
    ann = unique("Ann")
    for _ in range(16):
        beat(*api.create(ann, unique("山" * 27)))
    device.open()
    look_up(device, ann)
    expect(device("#rivals tbody tr")).to_have_count(16)
    expect(device("#standings tbody th").first).to_contain_text(ann)


def test_a_game_given_up_too_early_to_count_says_why(table, api):
    ann, bob = api.create(unique("Ann"), unique("Bob"), first_dealer=0)
    bob.move("resign")
    table.sit(ann)
    expect(table("#uncounted")).to_contain_text("before everyone had discarded")
    expect(table("#series")).to_have_text(re.compile(r"Ann.*:\s0\s.*Bob.*:\s0$"))
    again = ann.move("rematch")["game"]["id"]
    table.skip_trivia()
    beat(ann.in_game(again), bob.in_game(again))
    expect(table("#series")).to_have_text(re.compile(r"Ann.*:\s1\s.*Bob.*:\s0$"))
    expect(table("#uncounted")).to_be_empty()


def test_a_tournaments_forfeits_are_shown_as_such_even_when_both_lose(device, api):
    ann, bob, cy = map(unique, ("Ann", "Bob", "Cy"))

    def start(*names, **terms):
        body = {"name": "Evening", "entrants": [{"name": name} for name in names], **terms}
        created = api.post("/v1/tournaments", body)
        path = f"/v1/tournaments/{created['tournament']['id']}"
        api.post(f"{path}/start", {}, token=created["token"])
        return path, created["tokens"]

    path, tokens = start(ann, bob)
    api.post(f"{path}/withdraw", {}, token=tokens[1])
    path, tokens = start(ann, cy, clock={"seconds": 1})
    wait_for(lambda: api.get(path)["status"] == "finished")
    device.sit(Player(api, api.get(path)["pairings"][0]["game_ids"][0], tokens[0]))
    expect(device("#final")).to_have_text("It counts as a loss for both.")
    device.choose("#open-statistics")
    expect(device("#recent td:first-of-type")).to_have_text(
        ["Both lost by forfeit", "Won by forfeit with a margin of 10"]
    )


# For each score, whether it is on more than one line at any of these widths.
BROKEN_SCORES = r"""(all) => all.flatMap((each) => {
  const texts = document.createTreeWalker(each, NodeFilter.SHOW_TEXT);
  const letters = [];
  while (texts.nextNode()) {
    letters.push(...texts.currentNode.data.split("").map((_, at) => [texts.currentNode, at]));
  }
  return [...each.textContent.matchAll(/\d+(\u2013|\sto\s)\d+|\):\s\d+/g)].map((score) => {
    const range = new Range();
    range.setStart(...letters[score.index]);
    const [node, at] = letters[score.index + score[0].length - 1];
    range.setEnd(node, at + 1);
    const isBroken = [130, 140, 150, 160, 170, 180, 190, 200, 210, 220].some((width) => {
      each.style.width = `${width}px`;
      const tops = [...range.getClientRects()].map((line) => line.top);
      return Math.max(...tops) - Math.min(...tops) > 5;
    });
    each.style.width = "";
    return isBroken;
  });
})"""


def test_results_and_recent_games_mark_the_computer_name_a_partner_and_keep_scores_whole(
    table, api
):
    name, computer = unique("Ann"), {"bot": "novice"}
    [ann] = api.create(name, *[computer] * 3, rules={"target": 61})
    play_until([ann])
    table.sit(ann)
    expect(table("#series")).to_contain_text("Novice\u2069 (bot) & \u2068Novice 3\u2069 (bot):")
    table.choose("#open-statistics")
    expect(table("#recent tbody th")).to_have_text(
        "\u2068Novice\u2069 (computer) and \u2068Novice 3\u2069 (computer)"
        " with \u2068Novice 2\u2069 (computer) as partner"
    )
    assert table("#final, #series, #recent td").evaluate_all(BROKEN_SCORES) == [False] * 4
