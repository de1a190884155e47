"""Reminders, changes and invitations, and an account's webhook for all its games."""

import pytest
from standardwebhooks import Webhook

from tests.support.api import (
    invalid_fields,
    ok,
    play_until,
)
from tests.support.deals import HANDS, SETUP
from tests.support.hosting import account
from tests.support.processes import RedisServer, Server, wait_for
from tests.support.receiver import Receiver
from tests.support.spec import check_against

SECRET = "whsec_" + "a" * 32


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hooked")
    server = Server(folder, redis_url=(redis := RedisServer(folder)).url, webhook_hosts="127.0.0.1")
    yield server.api
    server.kill()
    redis.kill()


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def hook(receiver, *events):
    return {"url": receiver.url, "secret": SECRET, "events": events or None}


def heard(receiver, count):
    """That many messages, verified, in the order of the game."""
    wait_for(lambda: len(receiver.deliveries) >= count)
    messages = [Webhook(SECRET).verify(each.body, each.headers) for each in receiver.deliveries]
    for message in messages:
        check_against({"$ref": "#/components/schemas/WebhookMessage"}, message)
    return sorted(messages, key=lambda message: (message["data"]["seq"], message["type"]))


def test_a_change_says_who_is_still_awaited_after_one_seat_discards(api, receiver):
    (ann,) = api.create("Ann", {}, webhook=hook(receiver, "game.changed"), tag="#pub")
    assert ann.view()["webhook"] == {"events": ["game.changed"]}
    assert "webhook" not in api.get(ann.path)
    bob = api.join(ann.view()["code"], "Bob")
    ann.step(), ann.move("seat", auto={"go": False}), bob.move("resign"), bob.move("leave")
    messages = heard(receiver, 5)
    assert [each["data"]["waiting_on"] for each in messages] == [[], [0, 1], [1], [], []]
    assert {(each["type"], each["data"]["tag"]) for each in messages} == {("game.changed", "#pub")}


def test_each_decision_has_one_reminder_for_those_still_awaited(api):
    with Receiver(503) as receiver:
        clock = {"seconds": 3600, "remind_before": 3599}
        ann, bob = api.create(
            "Ann", "Bob", clock=clock, webhook=hook(receiver, "game.reminder"), first_dealer=1
        )
        wait_for(lambda: receiver.deliveries)
        seq = ann.step()["game"]["seq"]
        wait_for(lambda: receiver.deliveries[-1].data["seq"] == seq)
        assert receiver.deliveries[-1].data["waiting_on"] == [1]
        assert len({each.id for each in receiver.deliveries}) == 1

        seq = bob.step()["game"]["seq"]
        receiver.answers = [204]
        wait_for(lambda: receiver.deliveries[-1].data["seq"] == seq)
        assert receiver.deliveries[-1].data["waiting_on"] == [0]
        assert len({each.id for each in receiver.deliveries}) == 2


def test_a_reminder_needs_no_list_of_events(api, receiver):
    api.create("Ann", "Bob", clock={"seconds": 3600, "remind_before": 3599}, webhook=hook(receiver))
    assert [each["type"] for each in heard(receiver, 2)] == ["game.decision", "game.reminder"]


def test_an_accounts_webhook_hears_of_all_its_games_with_names_and_no_hidden_card(api, receiver):
    bob = account(api, "Bob")
    under_way = bob.host("Cy", first_dealer=0)
    assert ok(bob.send("PUT", "/v1/me/webhook", hook(receiver))) == {
        "url": receiver.url,
        "events": None,
    }
    assert bob.get("/v1/me")["webhook"]["url"] == receiver.url
    assert SECRET not in str(bob.get("/v1/me"))
    (ann,) = api.create("Ann", {"invite": bob.name}, tag="Friday", setup=SETUP)
    bob.at(ann).move("accept")
    seed = under_way.move("resign")["game"]["result"]["seed"]
    messages = heard(receiver, 3)
    assert {(x["type"], x["data"]["tag"], x["data"]["say"]) for x in messages} == {
        ("game.invited", "Friday", f"{bob.name} is invited."),
        ("game.decision", "Friday", f"{bob.name} deals."),
        ("game.finished", None, "Cy wins by resignation."),
    }
    assert messages[0]["data"]["names"] == ["Ann", bob.name]
    assert [
        each
        for each in (seed, *(f"'{card}'" for card in HANDS[0] + HANDS[1]))
        if each in str(messages)
    ] == []


def test_a_player_is_reminded_only_of_their_own_turn_and_an_app_of_all(api, receiver):
    chat, cy = account(api, "Chat", "app"), account(api, "Cy")
    with Receiver() as players:
        ok(chat.send("PUT", "/v1/me/webhook", hook(receiver, "game.reminder")))
        ok(cy.send("PUT", "/v1/me/webhook", hook(players, "game.reminder")))
        clock = {"seconds": 3600, "remind_before": 3599}
        host, *_ = chat.run(
            "Ann", {"invite": cy.name}, clock=clock, rules={"preset": "classic"}, first_dealer=1
        )
        cy.at(host).move("accept")
        heard(players, 1)
        seq = play_until(
            [chat.at(host, 0), cy.at(host)], lambda view: view["phase"] == "cut_starter"
        )["seq"]
        wait_for(lambda: any(each.data["seq"] == seq for each in receiver.deliveries))
        assert len(players.deliveries) == 1


def test_a_removed_webhook_hears_no_more_and_a_strange_host_is_refused(api, receiver):
    ann = account(api, "Ann")
    refused = ann.send(
        "PUT", "/v1/me/webhook", {"url": "http://elsewhere.invalid/", "secret": SECRET}
    )
    assert invalid_fields(refused) == ["url"]
    ok(ann.send("PUT", "/v1/me/webhook", hook(receiver)))
    assert ann.send("DELETE", "/v1/me/webhook").status_code == 204
    ann.host("Bob", webhook=hook(receiver, "game.finished")).move("resign")
    assert [each["type"] for each in heard(receiver, 1)] == ["game.finished"]
    assert ann.get("/v1/me")["webhook"] is None


def test_a_webhook_set_with_a_leaked_key_hears_nothing_once_the_key_is_replaced(api, receiver):
    ann = account(api, "Ann")
    with Receiver() as thiefs:
        ok(ann.send("PUT", "/v1/me/webhook", hook(thiefs)))
        ann = ann._replace(key=ok(ann.send("POST", "/v1/me/key"))["key"])
        assert ann.get("/v1/me")["webhook"] is None
        ann.host("Bob", webhook=hook(receiver, "game.finished")).move("resign")
        assert [each["type"] for each in heard(receiver, 1)] == ["game.finished"]
        assert thiefs.deliveries == []


@pytest.mark.parametrize("events", [("game.changed",), ("game.decision", "game.finished")])
def test_a_host_with_no_memory_tells_the_whole_game_from_said(api, receiver, events):
    chat = account(api, "Chat", "app")
    ok(chat.send("PUT", "/v1/me/webhook", hook(receiver, *events)))
    host, *players = chat.run("Ann", "Bob", rules={"target": 61})
    players[0].move("say", phrase="good_luck")
    play_until(players)
    whole = [event["say"] for event in api.get(f"{host.path}/events", after=0)["events"]]

    def told():
        return sorted({x.id: x.data for x in receiver.deliveries}.values(), key=lambda x: x["seq"])

    wait_for(lambda: sum(len(each["said"]) for each in told()) >= len(whole))
    assert [sentence for each in told() for sentence in each["said"]] == whole
    assert [each["after"] for each in told()] == [0, *(each["seq"] for each in told()[:-1])]


def test_someone_invited_to_a_seat_that_another_declined_is_told_all(api, receiver):
    ann, bob, cy = (account(api, name) for name in ("Ann", "Bob", "Cy"))
    for each in (bob, cy):
        ok(each.send("PUT", "/v1/me/webhook", hook(receiver, "game.invited")))
    host = ann.host({"invite": bob.name}, {})
    bob.at(host).move("decline")
    ok(ann.send("PUT", f"{host.path}/seats/1", {"invite": cy.name}))
    wait_for(lambda: len(receiver.deliveries) >= 2)
    assert [each.data["after"] for each in receiver.deliveries] == [0, 0]
