"""Loaded by Schemathesis. Gives its requests real games and credentials, so they get past 401."""

import os
import random
import uuid
from pathlib import Path

import httpx
import schemathesis

from tests.support.api import first_offer

_api = httpx.Client(base_url=os.environ["FUZZ_URL"], trust_env=False)
_tally = Path(os.environ["FUZZ_TALLY"]).open("a", buffering=1)  # noqa: SIM115
_chance = random.Random(os.environ["FUZZ_SEED"])
_tokens = {}


def _as(token):
    return {"Authorization": f"Bearer {token}"}


def _new_game(moves):
    """A classic game against a bot, some way into its first deal, or with None finished."""
    wanted = {"rules": {"preset": "classic"}, "seats": [{"name": "Ann"}, {"bot": "random"}]}
    created = _api.post("/v1/games", json=wanted).json()
    view, token = created["game"], created["tokens"][0]
    for _ in range(12 if moves is None else moves):
        action, body = first_offer(view)
        moved = _api.post(f"/v1/games/{view['id']}/{action}", json=body, headers=_as(token))
        view = moved.json()["game"]
    if moves is None:
        _api.post(f"/v1/games/{view['id']}/resign", headers=_as(token))
    _tokens[view["id"]] = token
    return view["id"]


def _register():
    account = {"name": uuid.uuid4().hex, "kind": _chance.choice(["person", "app"])}
    return _api.post("/v1/players", json=account).json()["key"]


def _new_club():
    """One of home's, with a few members."""
    for number in range(4):
        seats = [{"name": f"Guest {number}"}, {"bot": "random"}]
        wanted = {"club": "Pub", "seats": seats, "rules": {"concession": "scored"}}
        created = _api.post("/v1/games", json=wanted).json()
        _api.post(f"/v1/games/{created['game']['id']}/resign", headers=_as(created["tokens"][0]))
    club_id = created["game"]["club_id"]
    return club_id, [x["id"] for x in _api.get(f"/v1/clubs/{club_id}/members").json()["items"]]


def _new_evening():
    """One on boards that has started, and its organiser's token."""
    entrants = [{"name": f"Guest {number}"} for number in range(4)]
    wanted = {"name": "Cup", "club": "Pub", "play": "boards", "entrants": entrants, "playoff": {}}
    created = _api.post("/v1/tournaments", json=wanted).json()
    tournament_id, token = created["tournament"]["id"], created["token"]
    _api.post(f"/v1/tournaments/{tournament_id}/start", headers=_as(token))
    return tournament_id, token


def _new_result():
    wanted = {"club": "Pub", "names": ["Ann", "Bob"], "scores": [121, 98]}
    return _api.post("/v1/results", json=wanted).json()["id"]


_club, _members = _new_club()
_finished = _new_game(None)
_games = [_finished, *(_new_game(moves) for moves in range(10))]
_key, _evening = _register(), _new_evening()


@schemathesis.hook
def before_call(context, case, kwargs):
    path, headers = case.path_parameters or {}, case.headers
    headers.pop("Authorization", None)
    headers.pop("X-Api-Key", None)
    if "game_id" in path:
        if case.path.endswith("/stream"):
            path["game_id"] = _finished  # The only kind of stream that ends by itself.
        elif str(path["game_id"]) not in _tokens and _chance.random() < 0.9:
            path["game_id"] = _chance.choice(_games)
        if token := _tokens.get(str(path["game_id"])):
            headers.update(_as(token))
    elif case.path.startswith("/v1/tournaments/{tournament_id}/") and "stream" not in case.path:
        path["tournament_id"], token = _evening
        headers.update(_as(token))
        if "pairing" in path and _chance.random() < 0.8:
            path["pairing"] = _chance.randrange(7)
    elif "result_id" in path and _chance.random() < 0.8:
        path["result_id"] = _new_result()
    elif "club_id" in path and _chance.random() < 0.8:
        path["club_id"] = _club
        if "member_id" in path and _chance.random() < 0.8:
            path["member_id"] = _chance.choice(_members)
    elif case.path == "/v1/me/stream":
        pass  # With a key it would never end.
    elif case.path.startswith(("/v1/me", "/v1/forget", "/v1/history", "/v1/standings")):
        headers.update(_as(_key))
    elif case.path == "/v1/games" and isinstance(case.body, dict) and _chance.random() < 0.6:
        # Few generated games are playable, and the stateful phase needs some to go on with.
        case.body = {"seats": [{"name": "Ann"}, {"bot": "novice"}], "rules": case.body.get("rules")}
    if isinstance(case.query, dict) and str(case.query.get("wait")) in map(str, range(1, 61)):
        case.query["wait"] = 0


@schemathesis.hook
def after_call(context, case, response):
    global _key
    print(response.status_code, file=_tally)
    if (response.request.method, case.path, response.status_code) == ("DELETE", "/v1/me", 204):
        _key = _register()
    if response.status_code >= 300 or response.request.method != "POST":
        return
    if case.path == "/v1/games":
        _tokens[response.json()["game"]["id"]] = response.json()["tokens"][0]
    elif case.path == "/v1/me/key":
        _key = response.json()["key"]
    elif case.path.endswith(("/resign", "/leave")) and case.path_parameters["game_id"] in _games:
        _games[_games.index(case.path_parameters["game_id"])] = _new_game(_chance.randrange(10))
