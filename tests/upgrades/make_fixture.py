"""Saves what this version stores, for later ones to open.

    python -m tests.upgrades.make_fixture NAME

NAME.muggins is an export. NAME.json has its tokens, what the API showed, and the fields' layout.
"""

import json
import subprocess
import sys
from base64 import b64encode
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from muggins_service.common.times import now
from tests.support.api import Player, ok, play_past_discards, play_until
from tests.support.deals import at_count, at_discard, at_play
from tests.support.hosting import Account, account, concede
from tests.support.processes import MUGGINS, Server, environment, wait_for
from tests.support.receiver import Receiver
from tests.support.tournaments import create
from tests.upgrades.layout import stored_layout
from tests.upgrades.releases import FIXTURES

WEBHOOK_SECRET = f"whsec_{b64encode(b'a secret for the fixture').decode()}"
SHORT = {"target": 61}


def games_in_every_phase(api):
    games = {
        "joining": api.create("Ann", {}, rules=SHORT, public=True),
        "cut_for_deal": api.create("Ann", "Bob", rules="classic"),
        "discard": at_discard(api),
        "cut_starter": at_discard(api),
        "play": at_play(api, 4),
        "count": at_count(api),
        "muggins": at_count(api),
        "finished": api.create("Cy", {"bot": "novice"}, rules=SHORT, club="The Pegs"),
    }
    games["cut_for_deal"][0].move("cut", entropy="rainy Tuesday")
    play_until(games["cut_starter"], lambda view: view["phase"] == "cut_starter")
    games["count"][0].move("claim", cards=["5C", "KH"])
    games["muggins"][0].move("done")
    play_until(games["finished"])
    return games


def hosted_games(api, receiver):
    """Some games to play on, and the reads that show the rest."""
    chat = Account(api, "Chat", api.post("/v1/players", {"name": "Chat", "kind": "app"})["key"])
    robot, gone = account(api, "Robot", "bot"), account(api, "Gone")
    ok(robot.send("PATCH", "/v1/me", {"blocked": ["Pest"]}))
    concede(robot.challenge(gone))
    ok(gone.send("DELETE", "/v1/me"))
    finished, *guests = chat.run("Eve", "Flo", club="Pub", rules={"concession": "scored"})
    concede(guests)
    options = {
        "tag": "#pub",
        "metadata": {"thread": 7},
        "allow": {"hints": False},
        "on_leave": "novice",
    }
    clock = {"seconds": 86400, "remind_before": 60, "join_seconds": 86400}
    invited, *_ = chat.run("Eve", {"invite": robot.name}, clock=clock, code_length=6, **options)
    *staying, leaving = api.create("Eve", "Flo", "Gus", token=chat.key, rules=SHORT, **options)
    leaving.move("leave")
    ok(
        chat.send(
            "PUT",
            "/v1/me/webhook",
            {"url": receiver.url, "secret": WEBHOOK_SECRET, "events": ["game.invited"]},
        )
    )
    lists = ("me", "me/games?tag=%23pub", "history?name=Eve&club=Pub", "standings?club=Pub")
    reads = [(f"/v1/{each}", chat.key) for each in (*lists, "standings?club=Pub&since=2020-01-01")]
    reads += [(f"{finished.path}/replay", None), (invited.path, robot.key), ("/v1/me", robot.key)]
    reads += [(f"/v1/records?name={robot.name}&verified=true", None), ("/v1/players", None)]
    robot.host({"bot": "club"}, rated=True).move("resign")
    entrants = "Eve", "Flo", {"invite": robot.name}, {"bot": "club"}
    evening, *_ = create(api, *entrants, token=chat.key, open=True, playoff={}, club="Pub")
    (finished,) = create(api, {"bot": "club"}, {"bot": "novice"}, playoff={}, start=True)
    finished.finished()
    match, *_ = create(api, "Eve", "Flo", format="knockout", best_of=3, start=True)
    reads += [(each.path, each.token) for each in (evening, finished, match)]
    reads += [("/v1/leaderboard?kind=all", None), ("/v1/me/tournaments", robot.key)]
    return {"taken_over": staying}, reads


def a_club(api):
    """Gives the reads that show it."""
    owner, visitor = account(api, "Owner"), account(api, "Cy", "visitor")
    ok(owner.send("PATCH", "/v1/me", {"password": "one for his nob, then"}))
    concede([game := owner.host({}, club="Inn"), visitor.join(game)])
    concede(api.create(owner.name, {"name": "Di", "ref": "7"}, token=owner.key, club="Inn"))
    path = f"/v1/clubs/{game.view()['club_id']}"
    ok(owner.send("PATCH", path, {"published": True}))
    row = api.post(
        "/v1/results", {"club": "Inn", "names": ["Cy", "Ed"], "scores": [121, 9]}, token=owner.key
    )
    ok(owner.send("PATCH", f"/v1/results/{row['id']}", {"scores": [121, 90]}))
    pairs = ({"name": one, "partner": {"name": other}} for one, other in ("AB", "CD", "EF"))
    terms = {"club": "Inn", "play": "boards", "partners": True, "tag": "cup", "start": True}
    cup, *_ = create(api, *pairs, token=owner.key, **terms)
    ok(cup.put(0, 121, 98))
    ok(cup.join("A", code=cup.view()["room_code"]).put(1, 100, 121))
    paths = (
        path,
        cup.path,
        f"{path}/corrections",
        f"{path}/members",
        "/v1/me",
        "/v1/me/keys",
        "/v1/records?ref=7&club=Inn",
    )
    return [*((each, owner.key) for each in paths), ("/v1/standings?club=Inn", visitor.key)]


def fill(api, receiver):
    games = games_in_every_phase(api)
    games["partners"] = api.create("Ann", "Bob", "Cy", {"bot": "random"}, rules=SHORT)
    play_past_discards(games["partners"])

    key = api.post("/v1/me/key", {}, token=api.register("Ann"))["key"]
    games["before_rematch"] = ann, bob = api.create("Ann", "Bob", rules=SHORT, token=key)
    play_past_discards([ann, bob])
    bob.move("resign")
    rematch_id = ann.move("rematch")["game"]["id"]
    games["rematch"] = [ann.in_game(rematch_id), bob.in_game(rematch_id)]
    games["rematch"][1].move("seat", auto={"go": False, "play": True})

    clock = {"seconds": 600, "on_timeout": "forfeit"}
    games["clock"] = api.create("Di", "Bob", rules=SHORT, clock=clock)
    webhook = {"url": receiver.url, "secret": WEBHOOK_SECRET}
    games["webhook"] = api.create("Di", "Bob", rules=SHORT, webhook=webhook)
    wait_for(lambda: receiver.deliveries)

    request = {"key": str(uuid4()), "body": {"rules": SHORT, "seats": [{"name": "Di"}, {}]}}
    created = api.post("/v1/games", **request)
    host = Player(api, created["game"]["id"], created["tokens"][0])
    games["repeated"] = [host, api.join(created["game"]["code"], "Bob")]

    hosted, hosted_reads = hosted_games(api, receiver)
    games |= hosted

    club_reads = a_club(api.away)
    reads = [*hosted_reads, *club_reads, ("/v1/lobby", None), ("/v1/me/games", key)]
    for query in ("name=Ann&verified=true", "name=Bob", "name=Cy&club=The+Pegs"):
        reads.append((f"/v1/records?{query}", None))
    for players in games.values():
        reads += [(player.path, player.token) for player in players]
        reads.append((f"{players[0].path}/events?after=0", players[0].token))
    return {
        "games": {
            name: {"id": players[0].game_id, "tokens": [player.token for player in players]}
            for name, players in games.items()
        },
        "player_key": key,
        "request": request,
        "webhook": {"secret": WEBHOOK_SECRET, "id": receiver.deliveries[0].id},
        "answers": [
            {"path": path, "token": token, "body": api.get(path, token=token)}
            for path, token in reads
        ],
    }


def make(name):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        receiver = stack.enter_context(Receiver(503))
        server = Server(folder, webhook_hosts="127.0.0.1")
        stack.callback(server.kill)
        notes = fill(server.api, receiver)
        server.stop()
        export = [MUGGINS, "export", FIXTURES / f"{name}.muggins", "--data-dir", folder / "data"]
        subprocess.run(export, env=environment(), check=True)
    notes = {"made_at": now(), "layout": stored_layout(), **notes}
    lines = (f"{json.dumps(part)}: {json.dumps(value)}" for part, value in notes.items())
    (FIXTURES / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    make(*sys.argv[1:])
