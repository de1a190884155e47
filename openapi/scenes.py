"""The requests whose answers become the spec's examples.

A reader tries an example on a game of their own, so none that is kept may have a `seen`.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest.mock import patch

from prometheus_client import CollectorRegistry

from muggins_service.app import create_service
from muggins_service.games.limits import MAX_SEAT_CHANGES, WRONG_CODES
from muggins_service.http.application import create_app
from muggins_service.http.bodies import MAX_BODY_BYTES
from muggins_service.listening.waiting import LISTENERS
from muggins_service.ratelimits.store import RateStore
from muggins_service.seeks.store import Seek, SeekStore
from muggins_service.settings import Settings
from muggins_service.tournaments.dealing import DEAL

from .recorder import Json, Recorder, minutes_later


def joining(api: Recorder) -> None:
    against_a_bot = {"rules": {"preset": "classic"}, "seats": [{"name": "Ann"}, {"bot": "novice"}]}
    created = api.send("POST", "/v1/games", against_a_bot)
    path, ann = f"/v1/games/{created['game']['id']}", created["tokens"][0]
    api.send("POST", f"{path}/cut", {"position": 17, "entropy": "rainy Tuesday"}, token=ann)
    api.send("GET", path, token=ann)
    api.send("GET", f"{path}/events?after=2", token=ann)

    with_a_friend = {"rules": {"preset": "family"}, "seats": [{"name": "Ann"}, {}]}
    code = api.send("POST", "/v1/games", with_a_friend)["game"]["code"]
    api.send("GET", f"/v1/codes/{code}")
    api.send("POST", "/v1/join", {"code": code, "name": "ann"})
    api.send("POST", "/v1/join", {"code": code, "name": "Bob", "seat": 0})
    api.send("POST", "/v1/join", {"code": code, "name": "Bob"})
    api.send("POST", "/v1/join", {"code": code, "name": "Cy"})


def a_classic_deal(api: Recorder) -> None:
    hands = [["4H", "5C", "6S", "KH", "9C", "2D"], ["TD", "TS", "9H", "8C", "AC", "3D"]]
    created = api.send(
        "POST",
        "/v1/games",
        {
            "rules": {"preset": "classic"},
            "seats": [{"name": "Ann"}, {"name": "Bob"}],
            "setup": {"dealer": 1, "deals": [{"hands": hands, "starter": "7D"}]},
        },
    )
    path, (ann, bob) = f"/v1/games/{created['game']['id']}", created["tokens"]

    def move(token: str, action: str, key: str | None = None, **body: Any) -> Any:
        return api.send("POST", f"{path}/{action}", body, token=token, key=key)

    api.send("GET", f"{path}/hint", token=ann)
    move(ann, "play", card="4H")
    move(ann, "discard", cards=["9C"])
    move(ann, "discard", cards=["9C", "2S"])
    move(ann, "discard", cards=["9C", "2D"], seen=9)
    move(ann, "discard", "first", cards=["9C", "2D"])
    move(ann, "discard", "first", cards=["4H", "5C"])
    move(bob, "discard", cards=["AC", "3D"])
    move(ann, "cut", seen=1)
    move(ann, "cut")
    move(bob, "play", card="TD")
    move(ann, "go")
    for token, card in ((ann, "KH"), (bob, "TD"), (ann, "4H"), (bob, "TS")):
        move(token, "play", card=card)
    move(bob, "go")
    for token, card in ((ann, "6S"), (bob, "TS"), (ann, "5C"), (bob, "9H"), (bob, "8C")):
        move(token, "play", card=card)
    move(ann, "claim", cards=["5C", "KH"])
    move(ann, "claim", cards=["5C", "KH"])
    move(ann, "claim", cards=["5C", "6S", "7D"])
    move(ann, "claim", cards=["4H", "KH"])
    move(ann, "claim", cards=["4H", "5C", "6S", "7D"])
    move(ann, "done")
    move(bob, "muggins", cards=["4H", "5C", "6S"], kind="fifteen")
    api.send("PATCH", f"{path}/seat", {"auto": {"count": True}}, token=bob)
    api.send("GET", f"{path}/result")
    move(ann, "resign")
    move(bob, "resign")
    api.send("GET", f"{path}/analysis")
    api.send("GET", f"{path}/transcript.txt")
    one_hand = "Players: Ann, Bob\nDeal 1: Bob deals\nAnn: 5H 5S 6D 7C JH KS, throws 5H KS"
    api.send("POST", "/v1/analysis", {"transcript": one_hand})
    api.send("GET", f"{path}/result")


def a_rivalry(api: Recorder) -> None:
    key = api.send("POST", "/v1/players", {"name": "Ann"})["key"]
    key = api.send("POST", "/v1/me/key", {}, token=key)["key"]
    clock = {"seconds": 86400, "on_timeout": "forfeit"}
    wanted = {"seats": [{"name": "Ann"}, {}], "public": True, "clock": clock}
    game = api.send("POST", "/v1/games", wanted, token=key)["game"]
    api.send("GET", "/v1/lobby")
    bob = api.send("POST", "/v1/join", {"code": game["code"], "name": "Bob"})["token"]
    path = f"/v1/games/{game['id']}"
    api.send("GET", "/v1/me/games?waiting=true", token=key)
    for token in (key, bob):
        hand = api.send("GET", path, token=token)["you"]["hand"]
        api.send("POST", f"{path}/discard", {"cards": hand[:2]}, token=token)
    seq = api.send("POST", f"{path}/resign", token=bob)["game"]["seq"]
    api.send("GET", f"{path}/replay")
    for board in ("board.svg", "board.png", "board.txt"):
        api.send("GET", f"{path}/{board}")
    api.send("POST", f"{path}/rematch", token=bob)
    api.send("POST", f"{path}/rematch", {}, token=key)
    ticket = api.send("GET", f"{path}/ticket", token=bob)["ticket"]
    api.send("GET", f"{path}/stream?after={seq}&ticket={ticket}")
    api.send("GET", "/v1/records?name=Ann&verified=true")


def an_invitation(api: Recorder) -> None:
    di, eve = (api.send("POST", "/v1/players", {"name": name})["key"] for name in ("Di", "Eve"))
    api.send("GET", "/v1/players?name=d")
    api.send("PATCH", "/v1/me", {"blocked": ["Pest"]}, token=eve)
    secret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"
    api.send(
        "PUT", "/v1/me/webhook", {"url": "https://example.com/muggins", "secret": secret}, token=eve
    )
    api.send("GET", "/v1/me", token=eve)
    api.send("DELETE", "/v1/me/webhook", token=eve)
    wanted = {"seats": [{"name": "Di"}, {"invite": "Eve"}, {}], "allow": {"hints": False}}
    game = api.send("POST", "/v1/games", wanted, token=di)["game"]
    path = f"/v1/games/{game['id']}"
    api.send("POST", "/v1/join", {"code": game["code"], "name": "Pest"})
    ticket = api.send("GET", "/v1/me/ticket", token=eve)["ticket"]
    api.send("GET", f"/v1/me/stream?ticket={ticket}")
    api.send("POST", f"{path}/decline", {"reason": "After supper?"}, token=eve)
    api.send("POST", f"{path}/accept", token=eve)
    api.send("PUT", f"{path}/seats/1", {"invite": "Eve"}, token=di)
    api.send("PUT", f"{path}/seats/3", {}, token=di)
    api.send("POST", f"{path}/accept", {}, token=eve)
    api.send("GET", f"{path}/hint", token=eve)
    api.send("POST", f"{path}/leave", {}, token=eve)
    api.send("DELETE", path, token=di)
    api.send("DELETE", "/v1/me", {}, token=eve)


def someone_away(api: Recorder) -> None:
    wanted = {"seats": [{"name": "Jo"}, {"name": "Kit"}], "away_seconds": 120}
    games = [api.send("POST", "/v1/games", wanted) for _ in range(2)]
    first, second = (f"/v1/games/{each['game']['id']}" for each in games)
    (jo, kit), (jo_again, _) = (each["tokens"] for each in games)
    api.send("POST", f"{first}/call_off", {}, token=jo)
    with minutes_later(3):
        # A heartbeat, or the service would seem to have been down.
        api.app.extensions["muggins"].jobs.take_due({})
        api.send("POST", f"{first}/replace_away", {}, token=jo)
        api.send("POST", f"{first}/return", {}, token=kit)
        api.send("POST", f"{second}/call_off", {}, token=jo_again)
        api.send("POST", f"{second}/offer_rematch", {}, token=jo_again)


def a_chat(api: Recorder) -> None:
    app = api.send("POST", "/v1/players", {"name": "Chat", "kind": "app"})["key"]
    wanted = {"seats": [{"name": "Flo"}, {"name": "Gus"}], "tag": "#cribbage", "first_dealer": 1}
    path = f"/v1/games/{api.send('POST', '/v1/games', wanted, token=app)['game']['id']}"
    game = api.send("GET", path, token=app)
    while game["deal_number"] == 1:
        seat = {"X-Seat": str(game["waiting_on"][0])}
        you = api.send("GET", path, token=app, headers=seat)["you"]
        move = {"card": you["playable"][0]} if you["playable"] else {"cards": you["hand"][:2]}
        game = api.send("POST", f"{path}/{you['actions'][0]}", move, token=app, headers=seat)[
            "game"
        ]
    api.send("POST", f"{path}/resign", token=app, headers={"X-Seat": "1"})
    api.send("PATCH", path, {"metadata": {"posted": True}}, token=app)
    api.send("GET", "/v1/history?name=Flo", token=app)
    api.send("GET", "/v1/history.csv?name=Flo", token=app)
    api.send("GET", "/v1/history.txt?name=Flo", token=app)
    api.send("GET", "/v1/standings", token=app)
    api.send("GET", "/v1/standings.csv", token=app)
    api.send("POST", "/v1/forget", {"name": "Gus"}, token=app)


def an_evening(api: Recorder) -> None:
    gil, hal = (api.send("POST", "/v1/players", {"name": x})["key"] for x in ("Gil", "Hal"))
    entrants = [{"name": "Gil"}, {"invite": "Hal"}, {"bot": "novice"}]
    evening = {"name": "Tuesday evening", "entrants": entrants, "open": True, "games": 2}
    created = api.send("POST", "/v1/tournaments", evening, token=gil)["tournament"]
    path = f"/v1/tournaments/{created['id']}"
    api.send("GET", "/v1/me/tournaments?invited=true", token=hal)
    api.send("POST", f"{path}/accept", {"auto": {"play": True}}, token=hal)
    ivy = api.send("POST", f"{path}/join", {"name": "Ivy", "code": created["code"]})["token"]
    api.send("POST", f"{path}/start", {"games": 1}, token=gil)
    api.send("POST", f"{path}/withdraw", {}, token=ivy)
    api.send("GET", path, token=hal)
    api.send("GET", f"{path}.csv")
    api.send("DELETE", path, token=gil)
    api.send("GET", path)

    match = {
        "name": "A match",
        "format": "knockout",
        "entrants": [{"bot": "club"}, {"bot": "novice"}],
    }
    created = api.send("POST", "/v1/tournaments", match)
    path, service = f"/v1/tournaments/{created['tournament']['id']}", api.app.extensions["muggins"]
    api.send("POST", f"{path}/start", {}, token=created["token"])
    for job in service.jobs.latest(DEAL, 10):
        service.run_job(job)
    api.send("GET", f"{path}/stream")

    rated = {"seats": [{"name": "Gil"}, {"bot": "expert"}], "rated": True}
    game = api.send("POST", "/v1/games", rated, token=gil)["game"]
    api.send("POST", f"/v1/games/{game['id']}/resign", {}, token=gil)
    api.send("GET", "/v1/leaderboard")
    api.send("GET", "/v1/players/Gil")
    api.send("GET", "/v1/players/Nobody")


def on_boards(api: Recorder) -> None:
    send = partial(api.send, headers={"Via": "1.1 proxy"})
    key = send("POST", "/v1/players", {"name": "Nan"})["key"]
    send = partial(send, token=key)
    game = {"club": "The Crown", "names": ["Ann", "Bob"], "scores": [121, 89]}
    result = f"/v1/results/{send('POST', '/v1/results', game)['id']}"
    send("PATCH", result, {"scores": [121, 98]})
    send("DELETE", result)
    send("PATCH", result, {"scores": [121, 98]})

    entrants = [{"name": name} for name in ("Ann", "Bob", "Cy")]
    cup = {"name": "The cup", "club": "The Crown", "format": "knockout", "play": "boards"}
    created = send("POST", "/v1/tournaments", cup | {"entrants": entrants})["tournament"]
    path, club = f"/v1/tournaments/{created['id']}", f"/v1/clubs/{created['club_id']}"
    send("POST", f"{path}/entrants", {"name": "Di"})
    send("PATCH", path, {"open": True, "approval": True})
    send("POST", f"{path}/join", {"name": "Ed"}, token=None)
    send("POST", f"{path}/approve", {"entrant": 4})
    send("POST", f"{path}/start", {})
    for pairing in (0, 1, 2, 9):
        send("PUT", f"{path}/pairings/{pairing}/result", {"scores": [121, 104]})
    send("DELETE", f"{path}/pairings/2/result")
    send("DELETE", f"{path}/pairings/0/result")
    send("GET", f"{club}/tournaments")
    send("GET", f"{club}/corrections?limit=1")


def strangers(api: Recorder) -> None:
    oz, pia = (api.send("POST", "/v1/players", {"name": x})["key"] for x in ("Oz", "Pia"))
    seek = {"rated": True, "min_rating": 1300, "wait": 0}
    api.send("POST", "/v1/seek", seek, token=oz, keep=False)
    path = f"/v1/games/{api.send('POST', '/v1/seek', seek, token=pia)['game']['id']}"
    api.send("GET", "/v1/games?rated=true")
    api.send("POST", f"{path}/say", {"phrase": "good_luck"}, token=pia)
    api.send("POST", f"{path}/mute", {"muted": True}, token=pia)
    api.send("DELETE", "/v1/seek", token=oz)
    # As if another of her devices had asked in the meantime.
    with patch.object(SeekStore, "read", return_value=Seek(None, "another", None)):
        api.send("POST", "/v1/seek", {}, token=pia)


def another_device(api: Recorder) -> None:
    kay = {"name": "Kay", "password": "fifteen two and a pair is four"}
    key = api.send("POST", "/v1/players", kay | {"device": "Laptop"})["key"]
    phone = api.send("POST", "/v1/keys", kay | {"device": "Phone"})
    api.send("POST", "/v1/me/link", {}, token=key)
    api.send("GET", "/v1/me/keys", token=key)
    for _ in range(2):
        api.send("DELETE", f"/v1/me/keys/{phone['id']}", token=key)


def a_club(api: Recorder) -> None:
    away = {"Via": "1.1 proxy"}
    send = partial(api.send, headers=away)
    lee, max_ = (send("POST", "/v1/players", {"name": x})["key"] for x in ("Lee", "Max"))
    scored = {"club": "The Pegs", "rules": {"concession": "scored"}}

    def play(host: str, key: str, other: Json) -> Any:
        game = send("POST", "/v1/games", {"seats": [{"name": host}, other], **scored}, token=key)
        if "invite" in other:
            send("POST", f"/v1/games/{game['game']['id']}/accept", {}, token=max_)
        return send("POST", f"/v1/games/{game['game']['id']}/resign", {}, token=key)["game"]

    play("Max", max_, {"bot": "novice"})
    play("Lee", lee, {"name": "Maxine"})
    path = f"/v1/clubs/{play('Lee', lee, {'invite': 'Max'})['club_id']}"
    send("GET", "/v1/standings?club=The+Pegs", token=max_)
    send("GET", "/v1/clubs", token=lee)
    send("GET", path, token=lee)
    send("PATCH", path, {"published": True}, token=lee)
    _, player, guest = send("GET", f"{path}/members", token=lee)["items"]
    send("PATCH", f"{path}/members/{player['id']}", {"role": "helper"}, token=lee)
    send("POST", f"{path}/members/{guest['id']}/merge", {"into": player["id"]}, token=lee)
    send("DELETE", f"{path}/members/{guest['id']}", token=lee)
    send("DELETE", f"{path}/members/{player['id']}", {}, token=lee)
    send("GET", path, token=max_)


def a_batch(api: Recorder) -> None:
    created = api.send("POST", "/v1/games", {"seats": [{"name": "Ann"}, {"bot": "novice"}]})
    seat = {"game_id": created["game"]["id"], "token": created["tokens"][0]}
    cards = created["game"]["you"]["hand"][:2]
    items = [{**seat, "action": "go"}, {**seat, "action": "discard", "cards": cards}]
    api.send("POST", "/v1/batch", {"items": items})
    game = {"seats": [{"name": "Ann"}, {"bot": "club"}], "omit": "events"}
    games = [game, game | {"rules": {"target": 61}, "setup": {"scores": [0, 61]}}]
    api.send("POST", "/v1/batch/games", {"items": games})


def reference(api: Recorder) -> None:
    api.send("POST", "/v1/score/hand", {"cards": ["5H", "5D", "KC", "2S"], "starter": "9S"})
    api.send("POST", "/v1/score/play", {"cards": ["4H", "6S", "5C"]})
    family = {"rules": {"preset": "family"}, "dealer": False, "scores": [60, 75]}
    api.send("POST", "/v1/advice/discard", {"hand": ["5H", "6D", "7C", "JS", "QS"], **family})
    api.send("POST", "/v1/advice/play", {"hand": ["4H", "7D", "8C", "KS"], "pile": ["7S"]})
    for path in ("/v1/rules", "/v1/bots", "/v1/service", "/healthz", "/readyz"):
        api.send("GET", path)


def mistakes(api: Recorder) -> None:
    api.send("POST", "/v1/games", "{seats: []}")
    api.send("POST", "/v1/games", " " * (MAX_BODY_BYTES + 1))
    api.send("POST", "/v1/games", "\x1f…", headers={"Content-Encoding": "gzip"})
    created = api.send("POST", "/v1/games", {"seats": [{"name": "Ann"}, {}]})
    for change in range(MAX_SEAT_CHANGES + 1):
        seat, auto = f"/v1/games/{created['game']['id']}/seat", {"go": change % 2 == 1}
        api.send("PATCH", seat, {"auto": auto}, token=created["tokens"][0])
    api.send("POST", "/v1/score/hand", {"cards": ["5H", "5D", "5X", "JS"], "startr": "5S"})
    api.send("POST", "/v1/score/play", {"cards": ["5X"]})
    api.send("POST", "/v1/games/Zk3v9qL0c2Xw7RbT/go")
    api.send("GET", "/v1/games/Zk3v9qL0c2Xw7RbT")
    api.send("GET", "/v1/gmaes")
    api.send("GET", "/v1/join")
    with patch("time.time", lambda: 0.0), patch.object(RateStore, "get_expiry", lambda *_: 600.0):
        for _ in range(WRONG_CODES.rate.amount + 1):
            api.send("POST", "/v1/join", {"code": "AAAA", "name": "Cy"})


def faults(api: Recorder) -> None:
    logging.disable()
    with patch("muggins_service.reference.routes.score_written_pile", side_effect=RuntimeError):
        api.send("POST", "/v1/score/play", {"cards": ["5H"]})
    with patch("gevent.Timeout.__enter__", side_effect=TimeoutError):
        api.send("POST", "/v1/score/play", {"cards": ["5H"]})
    registry = CollectorRegistry()
    registry.register(LISTENERS)
    with patch("muggins_service.health.routes.REGISTRY", registry):
        api.send("GET", "/metrics")
    working, api.app = (
        api.app,
        create_app(create_service(Settings(redis_url="unix:///dev/null", access_log=False))),
    )
    api.send("GET", "/readyz")
    api.send("GET", "/v1/leaderboard")
    api.app = working
    logging.disable(logging.NOTSET)


SCENES: list[Callable[[Recorder], None]] = [
    joining,
    a_classic_deal,
    a_rivalry,
    an_invitation,
    someone_away,
    a_chat,
    an_evening,
    another_device,
    a_club,
    on_boards,
    strangers,
    a_batch,
    reference,
    mistakes,
    faults,
]
