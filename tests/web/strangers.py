"""Meeting strangers, in a browser and through the API."""

from playwright.sync_api import expect

from tests.support.api import Player, play_until
from tests.support.processes import wait_for


def go_online(device):
    device.choose("#open-meeting")
    expect(device("#seek")).to_be_visible()


def find(device):
    with device.page.expect_request("**/v1/seek"):
        device.press("#find")


def seek(api, key, **terms):
    """The seat that is got by asking until someone comes."""

    def ask():
        answer = api.send("POST", "/v1/seek", {"wait": 5, **terms}, token=key)
        return answer.status_code != 204 and answer.raise_for_status().json()

    return Player(api, wait_for(ask, seconds=60)["game"]["id"], key)


def play_rated(api, host, guest, loser):
    """Far enough for it to have a Skill, and then one of them resigns."""
    [first] = api.create(host["name"], {"invite": guest["name"]}, rated=True, token=host["key"])
    players = [first, Player(api, first.game_id, guest["key"])]
    players[1].move("accept")
    play_until(players, lambda view: view["deal_number"] == 2)
    players[loser].move("resign")
