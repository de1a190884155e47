from functools import partial

import redis

from muggins_service.games.store.games import _COMMIT
from muggins_service.redis.connection import Connection
from tests.support.api import (
    at_once,
    first_offer,
    ok,
)
from tests.support.deals import HANDS, SETUP
from tests.support.hosting import AccountStream, account


def test_it_opens_with_every_game_that_awaits_however_many(api):
    ann = account(api, "Ann")
    awaiting = {ann.host("Bob").game_id for _ in range(55)}
    ann.host({})
    with AccountStream(api, ticket=ann.get("/v1/me/ticket")["ticket"]) as stream:
        views = [stream.view() for _ in awaiting]
        assert {view["id"] for view in views} == awaiting
        assert {view["you"]["seat"] for view in views} == {0}
        (bob,) = api.create("Bob", {"invite": ann.name})
        assert stream.view()["id"] == bob.game_id


def test_it_sends_an_invitation_a_start_a_turn_and_an_end_and_nothing_else(api, other_api):
    ann, cy = account(api, "Ann"), account(api, "Cy")
    with AccountStream(other_api, ann.key) as stream:
        (bob,) = api.create("Bob", {"invite": ann.name}, setup=SETUP, rules="classic")
        assert stream.view()["you"]["actions"] == ["accept", "decline"]
        own = ann.at(bob)
        own.move("accept")
        assert stream.view()["you"]["hand"] == HANDS[1]
        own.step(), bob.step(), bob.move("cut"), bob.step()
        assert stream.view()["you"]["actions"] == ["play"]
        own.step(), bob.move("resign")
        assert stream.view()["phase"] == "finished"
        own.move("leave")
        waiting = ann.host({"invite": cy.name}, {})
        cy.at(waiting).move("accept")
        api.join(waiting.view()["code"], "Di")
        view = stream.view()
        assert (view["id"], view["phase"]) == (waiting.game_id, "discard")


def test_two_players_finish_a_game_on_their_streams_alone_reconnecting_at_will(api, other_api):
    ann, bob = account(api, "Ann"), account(api, "Bob", "bot")
    host = ann.host({"invite": bob.name}, rules={"target": 61})

    def play(player, through):
        seat = player.at(host).through(through)
        while True:
            with AccountStream(through, player.key) as stream:
                # A game that ends while nobody listens awaits nobody, so it is asked about.
                if (view := seat.view())["result"]:
                    return view["result"]
                for _ in range(3):
                    if (view := stream.view())["result"]:
                        return view["result"]
                    if view["phase"] == "joining":
                        seat.send("accept")
                    elif view["you"]["actions"]:
                        action, body = first_offer(view)
                        seat.send(action, seen=view["seq"], **body)

    results = at_once(partial(play, ann, api), partial(play, bob, other_api))
    assert [result["reason"] for result in results] == ["target", "target"]


def test_a_turn_is_sent_though_the_movers_worker_lost_redis_just_after_the_write(
    api, other_api, local_client, monkeypatch
):
    def cut_after_the_commit(connection, commands):
        for at, command in enumerate(commands):
            if _COMMIT.sha in command.words:
                send(connection, commands[: at + 1])
                return [redis.ConnectionError()] * len(commands)
        return send(connection, commands)

    ann, send = account(api, "Ann"), Connection._pipeline
    (bob,) = api.create("Bob", {"invite": ann.name}, setup=SETUP, rules="classic")
    own = ann.at(bob)
    own.move("accept"), own.step(), bob.step()
    bob.move("cut")
    card = bob.view()["you"]["playable"][0]
    with AccountStream(other_api, ann.key) as stream:
        monkeypatch.setattr(Connection, "_pipeline", cut_after_the_commit)
        answer = local_client.post(
            f"/v1/games/{bob.game_id}/play",
            json={"card": card},
            headers={"Authorization": f"Bearer {bob.token}"},
        )
        monkeypatch.undo()
        assert answer.status_code == 503
        assert stream.view()["you"]["actions"] == ["play"]


def test_an_app_is_sent_every_change(api):
    chat = account(api, "Chat", "app")
    with AccountStream(api, chat.key) as stream:
        host, ann, bob = chat.run("Ann", {}, tag="#pub")
        assert stream.view() == host.view()
        for change in (
            partial(host.put_seat, 1, name="Bob"),
            ann.step,
            bob.step,
            partial(ann.move, "resign"),
        ):
            change()
            assert stream.view() == host.view()


def test_a_ticket_opens_only_the_stream_and_only_while_its_key_lasts(api):
    ann = account(api, "Ann")
    ticket, game = ann.get("/v1/me/ticket")["ticket"], ann.host("Bob")
    assert api.send("GET", "/v1/me", token=ticket).status_code == 401
    assert api.send("GET", f"{game.path}/stream?ticket={ticket}").status_code == 401
    assert api.send("GET", f"/v1/me/stream?ticket={ticket[:-1]}é").status_code == 401
    ok(ann.send("POST", "/v1/me/key"))
    assert api.send("GET", f"/v1/me/stream?ticket={ticket}").status_code == 401
