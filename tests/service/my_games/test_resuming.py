"""The account's stream misses nothing while it is away."""

import json
from contextlib import closing
from itertools import islice

from muggins_service.games.removal import remove_from_redis
from muggins_service.games.store.games import GameStore
from tests.support.api import invalid_fields
from tests.support.hosting import account, concede
from tests.support.tournaments import create


def messages(who, last=None, **query):
    """Each as its fields, with no heartbeats."""
    headers = {"Authorization": f"Bearer {who.key}"} | ({"Last-Event-ID": last} if last else {})
    with who.api.http.stream("GET", "/v1/me/stream", params=query, headers=headers) as stream:
        fields, heartbeats = {}, 0
        for line in stream.iter_lines():
            heartbeats += line.startswith(":")
            assert heartbeats < 4, "nothing but heartbeats"
            if line:
                fields.update([line.split(": ", 1)])
                continue
            if "id" in fields:
                yield fields | {"data": json.loads(fields.get("data", "null"))}
            fields = {}


def until_caught_up(who, last=None):
    """The games that it opens with, and the id to go on from."""
    games = []
    with closing(messages(who, last)) as stream:
        while (message := next(stream))["data"]:
            games.append(message["data"]["id"])
    return games, message["id"]


def test_a_resumed_stream_has_the_games_that_ended_meanwhile_wherever_they_are(api, local_client):
    service = local_client.application.extensions["muggins"]
    ann, bob = account(api, "Ann"), account(api, "Bob")
    concede(ann.challenge(bob))
    games, last = until_caught_up(ann)
    assert games == []
    ended = [concede(ann.challenge(bob))["id"] for _ in range(3)]
    assert remove_from_redis(service, service.store(GameStore).load(ended[0]))
    awaiting = bob.host({"invite": ann.name}).game_id
    games, last = until_caught_up(ann, last)
    assert set(games) == {*ended, awaiting}
    assert set(until_caught_up(ann, last)[0]) - {ended[0]} == {awaiting}
    assert until_caught_up(ann)[0] == [awaiting]
    refusal = ann.send("GET", "/v1/me/stream", headers={"Last-Event-ID": "soon"})
    assert invalid_fields(refusal) == ["Last-Event-ID"]


def test_a_live_messages_id_resumes_after_it(api):
    ann, bob = account(api, "Ann"), account(api, "Bob")
    with closing(messages(ann)) as stream:
        next(stream)
        host = bob.host({"invite": ann.name})
        last = next(stream)["id"]
    host.move("resign")
    assert until_caught_up(ann, last)[0] == [host.game_id]


def test_one_stream_has_a_tournaments_invitation_and_then_its_games(api):
    ann = account(api, "Ann")
    earlier, _ = create(api, {"invite": ann.name}, "Bob")
    assert until_caught_up(ann)[0] == []
    with closing(messages(ann, tournaments=True)) as stream:
        first, _ = islice(stream, 2)
        later, _ = create(api, {"invite": ann.name}, "Bob")
        invitations = [(x["event"], x["data"]["id"]) for x in (first, next(stream))]
        assert invitations == [("tournament", each.view()["id"]) for each in (earlier, later)]
        later.holding(ann.key).post("accept")
        later.post("start")
        assert next(stream)["data"]["tournament_id"] == later.view()["id"]
