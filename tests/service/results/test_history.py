import codecs
import csv
import io
from base64 import urlsafe_b64decode
from datetime import UTC, datetime, timedelta
from unittest.mock import ANY

import pytest

from muggins_service.common.times import DAY, HOUR, now
from muggins_service.games.commit import finish
from tests.support.api import (
    invalid_fields,
    ok,
    play_until,
    unique,
)
from tests.support.hosting import account, concede
from tests.support.seasons import add_result, milliseconds
from tests.support.tournaments import create


def rows(api, **query):
    return [row for page in api.pages("/v1/history", **query) for row in page]


def test_a_row_has_the_games_figures_for_two_three_and_four_seats(api):
    club, views = unique("Pub"), []
    for others in (["Bob"], ["Bob", {"bot": "novice"}], ["Bob", "Cy", "Di"]):
        views.insert(0, play_until(api.create("Ann", *others, club=club, rules={"target": 61})))
    assert rows(api, name=" BOB ", club=club, limit=2) == [
        {
            "id": ANY,
            "source": "played",
            "finished_at": view["finished_at"],
            "names": [seat["name"] for seat in view["seats"]],
            "house_bots": [2] if len(view["seats"]) == 3 else [],
            **{name: view["result"][name] for name in ("scores", "winner", "kind", "reason")},
            **{"seat": 1, "preset": "standard", "game_id": None, "rating_change": None},
            **{"tournament_id": None, "club_id": view["club_id"], "rated": False},
            "margin": (margin := 61 - sorted(view["result"]["scores"])[-2]),
            "game_points": 2 + (margin > 30),
        }
        for view in views
    ]
    assert len(rows(api, name="Ann", club=club, opponent="di")) == 1
    assert rows(api, name="Ann", club=club, opponent="Cy") == [], "a partner is no opponent"
    assert rows(api, name="Novice", club=club) == []


def test_only_games_that_count_have_a_row(api):
    name = unique("Ann")
    concede(api.create(name, "Bob", recorded=False))
    concede(api.create(name, "Bob", setup={"dealer": 0}))
    api.create(name, "Bob")[1].move("resign")
    assert rows(api, name=name) == []


def test_a_games_id_is_only_for_its_players_and_its_app_unless_it_is_public(api):
    ann, bob, stranger = (account(api, name) for name in ("Ann", "Bob", "Cy"))
    chat, other = account(api, "Chat", "app"), account(api, "Other", "app")
    host, guest, _ = chat.run("Di", {"invite": ann.name})
    ann.at(host).move("accept")
    ids = [
        concede([guest, ann.at(host)])["id"],
        concede(ann.challenge(bob))["id"],
        concede(ann.challenge(bob, public=True))["id"],
    ]

    def shown(asker):
        page = asker.get("/v1/history", name=ann.name, verified=True, limit=2)
        assert not any(
            each.encode() in urlsafe_b64decode(page["next_cursor"] + "==") for each in ids
        )
        found = rows(api, token=getattr(asker, "key", None), name=ann.name, verified=True)[::-1]
        assert all(row["game_id"] in (None, each) for row, each in zip(found, ids, strict=True))
        return [row["game_id"] is not None for row in found]

    assert shown(ann) == [True, True, True]
    assert shown(bob) == [False, True, True]
    assert shown(chat) == [True, False, True]
    assert shown(stranger) == shown(other) == shown(api) == [False, False, True]
    assert chat.get("/v1/history", name="Di")["items"][0]["game_id"] == ids[0]


def test_dates_and_times_bound_a_history_however_they_are_typed(api, local_client):
    club, day = unique("Pub"), datetime.now(UTC).date() - timedelta(days=9)
    midnight = milliseconds(f"{day}T00:00Z")
    for name, at in (
        ("Before", midnight - 1),
        ("First", midnight),
        ("Last", midnight + DAY - 1),
        ("After", midnight + DAY),
    ):
        add_result(local_client, club, "Ann", name, at=at)

    def opponents(query):
        page = ok(api.send("GET", f"/v1/history?name=Ann&club={club}&{query}"))
        return [row["names"][1] for row in page["items"]]

    assert opponents(f"since={day}&until={day}") == ["Last", "First"]
    assert opponents(f"until={day}T00:00:00Z") == opponents(f"until= {day} 00:00") == ["Before"]
    assert opponents(f"until={day}t01:00:00.001+01:00") == ["First", "Before"]
    assert opponents(f"since={day}T19:00-05:00") == ["After"]
    assert len(opponents("since=0001-01-01&until=9999-12-31")) == 4
    for query, field in (
        ("since=yesterday", "since"),
        (f"since={day}&until=2001-01-01", "until"),
        ("cursor=WzIsMSwieCJd", "cursor"),
    ):
        assert invalid_fields(api.send("GET", f"/v1/history?name=Ann&{query}")) == [field]


def test_rows_of_one_millisecond_are_each_listed_once_and_a_repeat_adds_none(api, local_client):
    club, at = unique("Pub"), now()
    for number in range(5):
        table = add_result(local_client, club, "Ann", f"Bob {number}", at=at)
        finish(local_client.application.extensions["muggins"], table)
    assert sorted(row["names"][1] for row in rows(api, name="Ann", club=club, limit=2)) == [
        f"Bob {n}" for n in range(5)
    ]


def test_a_search_for_a_rare_opponent_goes_on_in_further_pages(local_client, monkeypatch):
    monkeypatch.setattr("muggins_service.results.history._MOST_SEARCHED", 4)
    club = unique("Pub")
    for number in range(10):
        add_result(local_client, club, "Ann", "Bob" if number else "Rare", at=now() - HOUR + number)
    query, sizes = {"name": "Ann", "club": club, "opponent": "Rare"}, []
    while not sizes or query["cursor"]:
        page = local_client.get("/v1/history", query_string=query).json
        sizes.append(len(page["items"]))
        query["cursor"] = page["next_cursor"]
    assert sizes == [0, 0, 1]


def test_a_row_outlasts_its_game_and_lasts_for_good(api, local_client):
    chat, club = account(api, "Chat", "app"), unique("Pub")
    host, *guests = chat.run("Ann", "Bob")
    concede(guests)
    ok(host.request("DELETE"))
    assert len(chat.get("/v1/history", name="Ann")["items"]) == 1
    add_result(local_client, club, "Ann", "Kept", at=now() - 5000 * DAY)
    assert [row["names"][1] for row in rows(api, name="Ann", club=club)] == ["Kept"]


def test_csv_holds_the_same_rows_and_no_formula(api, local_client):
    club, names = unique("Pub"), ['=HYPERLINK("x")', 'Zoë, "Z"', "a;@b", "＋1"]
    for number, name in enumerate(names):
        add_result(local_client, club, "Ann", name, at=now() - number * HOUR)
    path, found = f"/v1/history?name=Ann&club={club}&limit=3", []
    while path:
        response = api.send("GET", path, headers={"Accept": "text/csv; charset=utf-8"})
        found += csv.DictReader(io.StringIO(response.text))
        path = response.links.get("next", {}).get("url")
    assert [row["name_1"] for row in found] == [f"'{names[0]}", names[1], "a;'@b", f"'{names[3]}"]
    assert (found[0]["score_1"], found[0]["name_2"], found[0]["winner"], found[0]["game_id"]) == (
        "111",
        "",
        "0",
        "",
    )


def test_a_scored_game_counts_once_it_is_dealt_but_not_against_one_seated_unasked(api):
    name, scored = unique("Ann"), {"concession": "scored"}
    api.create(name, "Bob", rules=scored)[0].move("resign")
    assert [row["kind"] for row in rows(api, name=name)] == ["double_skunk"]

    cy, di = account(api, "Cy"), account(api, "Di")
    host, guest = cy.challenge(di, rules=scored)
    guest.move("resign")
    guest.in_game(host.move("rematch")["game"]["id"]).move("resign")
    assert len(rows(api, name=di.name, verified=True)) == 1


def test_without_a_name_it_is_the_clubs_or_the_accounts_own(api):
    ann, chat, club = account(api, "Ann"), account(api, "Chat", "app"), unique("Pub")
    concede(api.create("Bob", "Cy", club=club))
    in_club = concede(api.create(ann.name, "Di", club=club, token=ann.key))
    host, guest, _ = chat.run("Eve", {"invite": ann.name})
    ann.at(host).move("accept")
    at_the_apps = concede([guest, ann.at(host)])

    def listed(**query):
        return [
            (row["names"][0], row["seat"], row["game_id"]) for row in rows(api, limit=1, **query)
        ]

    assert listed(club=club) == [(ann.name, None, None), ("Bob", None, None)]
    assert listed(club=club, opponent="cy") == [("Bob", None, None)]
    assert listed(token=ann.key) == [("Eve", 1, at_the_apps["id"]), (ann.name, 0, in_club["id"])]
    assert listed(token=chat.key) == [("Eve", None, at_the_apps["id"])]
    assert listed(token=chat.key, club=club) == []
    assert invalid_fields(api.send("GET", "/v1/history")) == ["name"]


@pytest.mark.parametrize("path", ["/v1/history", "/v1/standings"])
def test_a_csv_file_is_the_same_rows_with_the_mark_that_excel_needs(api, local_client, path):
    club = unique("Pub")
    add_result(local_client, club, "Zoë", "Bob")
    file = api.send("GET", f"{path}.csv", params={"club": club})
    plain = api.send("GET", path, params={"club": club}, headers={"Accept": "text/csv"})
    assert file.content == codecs.BOM_UTF8 + plain.content
    assert "Zoë" in plain.text
    assert file.headers["Content-Disposition"] == "attachment"


def test_only_a_result_changes_how_a_guest_is_spelt(api):
    name = unique("Ann")
    concede(api.create(name, "Bob"))
    create(api, name.upper(), "Bob")
    api.create(name.upper(), "Bob")[0].move("resign")
    assert api.get("/v1/history", name=name)["items"][0]["names"][0] == name
    concede(api.create(name.lower(), "Bob"))
    rows = api.get("/v1/history", name=name)["items"]
    assert [row["names"][0] for row in rows] == [name.lower()] * 2
