"""Holds the service to docs/permissions.md: every route, for every kind of caller."""

import json
import re
from functools import partial

import pytest

from tests.support.api import unique
from tests.support.spec import OPERATIONS

from . import scenes
from .callers import GENERAL, Caller, account, outsiders
from .page import ROWS, rows_under


def _hosted_both_ways(scene):
    return [partial(scene, is_apps=is_apps) for is_apps in (False, True)]


SCENES = {
    "Open to all": [scenes.Open],
    "Your account": [scenes.Account],
    "Before the start": _hosted_both_ways(scenes.Waiting),
    "In play": _hosted_both_ways(scenes.Playing),
    "After the end": _hosted_both_ways(scenes.Finished),
    "Tournaments": [scenes.Tournament],
    "On boards": [scenes.OnBoards],
    "Entering": [scenes.Entering],
    "Clubs": [partial(scenes.Club, whose=whose) for whose in ("person", "home", "app")],
}
# The routes that between them show all that a caller may see.
SHOWING = {
    "Before the start": ["GET /v1/games/{game_id}"],
    "In play": ["GET /v1/games/{game_id}"],
    "After the end": ["GET /v1/games/{game_id}"],
    "Tournaments": ["GET /v1/tournaments/{tournament_id}"],
    "Clubs": ["GET /v1/clubs/{club_id}", "GET /v1/clubs/{club_id}/members"],
}
RESULTS = ("records", "history", "history.csv", "standings", "standings.csv")


@pytest.fixture(scope="module")
def others(quick_api):
    return outsiders(quick_api)


def secrets_of(scene, caller, may_see):
    """Those that the page says that the caller may see, or else may not."""
    secrets, found = scene.secrets(caller), []
    for row in rows_under(scene.shows) if scene.shows else ():
        for part in re.findall(r"`(\w+)`", row.label) or [row.label]:
            texts = secrets.pop(part, [])
            found += texts if row.cells[caller.kind] == ("yes" if may_see else "no") else []
    assert not secrets, "the page doesn't say who sees these"
    return found


def test_the_page_lists_every_route_and_no_other():
    listed = {route for row in ROWS for route in row.routes}
    assert listed == {f"{method} {path}" for method, path, _ in OPERATIONS}


def test_every_table_has_every_caller_who_has_no_part():
    assert [row.label for row in ROWS if not row.cells.keys() >= set(GENERAL)] == []


@pytest.mark.parametrize("row", [x for x in ROWS if x.routes], ids=lambda x: x.routes[0])
def test_each_caller_is_answered_as_the_page_says(api, others, row):
    tried, faults = set(), []
    for make in SCENES[row.heading]:
        for route in row.routes:
            scene = make(api, others)
            for number in range(len(scene.callers)):
                caller = scene.callers[number]
                status, text = scene.ask(caller, route)
                is_excused = status == scene.excuse and route.rpartition("/")[2] in scene.excused
                outcome = "yes" if status < 300 or is_excused else str(status)
                if outcome not in row.cells[caller.kind].split(" or "):
                    faults.append(f"{route} gives {caller} {status} {text[:200]}")
                has_accepted = status < 300 and route.endswith("/accept")
                viewer = caller.as_(scene.accepted_as) if has_accepted else caller
                if leaked := [x for x in secrets_of(scene, viewer, False) if x in text]:
                    faults.append(f"{route} shows {caller} {leaked}")
                tried.add(caller.kind)
                if status < 300 and scene.is_spent_by(route):
                    scene = make(api, others)
    assert not faults, "\n".join(faults)
    assert tried == row.cells.keys()


@pytest.mark.parametrize("heading", SHOWING)
def test_each_caller_is_shown_what_the_page_says(api, others, heading):
    for make in SCENES[heading]:
        scene = make(api, others)
        for caller in scene.callers:
            shown = "".join(scene.ask(caller, route).text for route in SHOWING[heading])
            assert [x for x in secrets_of(scene, caller, True) if x not in shown] == [], caller


def test_x_seat_opens_only_the_seats_of_the_apps_own_guests(api, others):
    scene = scenes.Playing(api, others, is_apps=True)
    routes = [route for row in rows_under("In play") for route in row.routes]
    for caller, seat in [(scene.maker, "1"), *((each, "0") for each in others)]:
        as_seat = caller._replace(api=caller.api.with_headers({"X-Seat": seat}))
        for route in routes:
            status, text = scene.ask(as_seat, route)
            if caller.kind in ("app", "its app"):
                assert status == 403, (caller, route)
            else:
                assert status == scene.ask(caller, route).status, (caller, route)
                assert [x for x in secrets_of(scene, caller, False) if x in text] == []


def _player(api, whose):
    """Their owner, and the name and ref of someone who has finished a game."""
    if whose in ("A registered player", "A visitor"):
        owner = account(api, "owner", "visitor" if whose == "A visitor" else "person")
        scenes.concede(owner, {"name": "Cy"}, loser=0)
        return owner, [{"name": owner.name}]
    owner = {
        "An account's guest": lambda: account(api, "owner"),
        "An app's guest": lambda: account(api, "owner", "app"),
        "Home's guest": lambda: Caller("owner", api),
        "A stranger's guest": lambda: Caller("owner", api.away),
    }[whose]()
    known_by = [{"name": unique("Cy")}]
    scenes.concede(owner, known_by[0])
    if whose != "A stranger's guest":
        known_by.append({"ref": unique("ref")})
        scenes.concede(owner, {"name": "Di"} | known_by[1])
    return owner, known_by


def _finds_results(caller, route, query):
    status, text = caller.ask("GET", f"/v1/{route}", params=query)
    if status != 200:
        return False
    return len(text.splitlines()) > 1 if route.endswith(".csv") else bool(json.loads(text)["items"])


@pytest.mark.parametrize("row", rows_under("Results outside clubs"), ids=lambda row: row.label)
def test_results_are_found_by_those_whom_the_page_says(api, others, row):
    owner, known_by = _player(api, row.label)
    for caller in (*others, owner):
        # An app's standings are only of its own games.
        is_elsewhere = caller.kind == "app" and row.label == "A registered player"
        for route in RESULTS[:3] if is_elsewhere else RESULTS:
            for query in known_by:
                ways = query, query | {"verified": "true"}
                is_found = any(_finds_results(caller, route, way) for way in ways)
                assert is_found == (row.cells[caller.kind] == "yes"), (caller, route, query)
