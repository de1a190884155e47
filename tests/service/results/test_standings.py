import csv
import io
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from muggins_service.common.times import DAY, HOUR
from muggins_service.games.commit import finish
from tests.support.api import (
    play_until,
    unique,
)
from tests.support.hosting import account, concede
from tests.support.seasons import add_result, milliseconds


@pytest.fixture
def club():
    return unique("Pub")


def table_of(api, **query):
    return [row for page in api.pages("/v1/standings", **query) for row in page]


def order_of(api, **query):
    return [row["name"] for row in table_of(api, **query)]


def test_a_row_adds_up_the_games_as_their_events_tell_them(api, club):
    sums = Counter()
    for others in (["Bob"], [{"bot": "expert"}], ["Bob", "Cy"], ["Bob", "Cy", "Di"]):
        players = api.create("Ann", *others, club=club, rules={"target": 61})
        result = play_until(players)["result"]
        own, *rest = result["scores"]
        won, skunk = result["winner"] == 0, result["games_won"] > 1
        sums.update(
            games=1, wins=won, losses=not won, skunks=won and skunk, skunked=skunk and not won
        )
        sums.update(spread=own - max(rest), game_points=won * (2 + (own - max(rest) >= 31)))
        sums.update(plus_points=won * (own - max(rest)))
        events = players[0].events()
        sums["deals"] += sum(
            a["type"] == "starter" and b["type"] != "finished" and c["type"] != "finished"
            for a, b, c in zip(events, events[1:], events[2:], strict=False)
        )
        for event in events:
            if event["type"] == "scored" and event["seat"] == 0:
                sums.update({event["source"]: event["points"], f"{event['source']}s": 1})
    rows = table_of(api, club=club)
    assert {row["name"] for row in rows} == {"Ann", "Bob", "Cy", "Di"}
    assert next(row for row in rows if row["name"] == "Ann") == {
        **{"name": "Ann", "verified": False},
        **{
            name: sums[name]
            for name in (
                "games",
                "wins",
                "losses",
                "skunks",
                "skunked",
                "game_points",
                "spread",
                "plus_points",
            )
        },
        **{
            name: round(sums[name] / sums[f"{name}s"], 2) if sums[f"{name}s"] else None
            for name in ("hand", "crib")
        },
        "pegging": round((sums["play"] + sums["go"] + sums["last_card"]) / sums["deals"], 2),
    }


@pytest.mark.parametrize(("margin", "points", "skunks"), [(30, 2, 0), (31, 3, 1), (61, 3, 1)])
def test_a_win_by_31_is_three_game_points_and_no_win_is_more(
    api, local_client, club, margin, points, skunks
):
    add_result(local_client, club, "Ann", "Bob", margin)
    ann, bob = table_of(api, club=club)
    assert (ann["game_points"], ann["skunks"], ann["spread"]) == (points, skunks, margin)
    assert (bob["game_points"], bob["skunked"], bob["spread"], bob["hand"]) == (
        0,
        skunks,
        -margin,
        None,
    )


@pytest.mark.parametrize("dates", [{}, {"since": "2020-01-01"}])
def test_the_order_is_a_tournaments(api, local_client, club, dates):
    """Each card is its wins' margins and its losses'. The first five are a published example."""
    cards = {
        "16/7": ([31, 31, 1, 1, 1, 1, 1], []),
        "14/6": ([31, 31, 1, 1, 1, 1], []),
        "13/6/+74": ([40, 30, 1, 1, 1, 1], []),
        "13/6/+71": ([37, 30, 1, 1, 1, 1], []),
        "12/6/+90": ([15] * 6, []),
        "12/4/+200": ([50] * 4, []),
        "plus 30": ([30], [20]),
        "plus 10": ([10], []),
    }
    for name, (wins, losses) in cards.items():
        for number, margin in enumerate(wins):
            add_result(local_client, club, name, f"Loser {number}", margin)
        for margin in losses:
            add_result(local_client, club, "Winner", name, margin)
    assert [name for name in order_of(api, club=club, limit=3, **dates) if name in cards] == list(
        cards
    )


@pytest.mark.parametrize("limit", [1, 2, 50])
def test_a_tie_goes_to_whoever_won_between_them_even_across_pages(api, local_client, club, limit):
    for winner, loser, margin in (
        ("Zed", "Ann", 10),
        ("Ann", "Low", 10),
        ("Top", "Zed", 10),
        ("Top", "Low", 20),
    ):
        add_result(local_client, club, winner, loser, margin)
    for dates in ({}, {"until": "2999-01-01"}):
        assert order_of(api, club=club, limit=limit, **dates) == ["Top", "Zed", "Ann", "Low"]


def test_any_span_of_dates_is_the_sum_of_its_games_in_whatever_order_they_were_counted(
    api, local_client, club
):
    chance, today = Random(1), datetime.now(UTC).date()
    games = [
        (
            today - timedelta(days=chance.randrange(1, 9)),
            *chance.sample("ABCDE", 2),
            chance.randrange(1, 60),
        )
        for _ in range(40)
    ]
    for day, winner, loser, margin in games:
        at = milliseconds(f"{day}T00:00Z") + chance.choice([0, HOUR, DAY - 1])
        table = add_result(local_client, club, winner, loser, margin, at)
        finish(local_client.application.extensions["muggins"], table)
    for first, last in ((9, 0), (3, 3), (8, 5), (4, 1), (0, 0)):
        since, until = today - timedelta(days=first), today - timedelta(days=last)
        expected = defaultdict(lambda: [0, 0])
        for _, winner, loser, margin in (game for game in games if since <= game[0] <= until):
            for name, spread in ((winner, margin), (loser, -margin)):
                expected[name][0] += 1
                expected[name][1] += spread
        rows = table_of(api, club=club, since=str(since), until=str(until))
        assert {row["name"]: [row["games"], row["spread"]] for row in rows} == expected
    assert table_of(api, club=club) == table_of(api, club=club, since="2001-01-01")


def test_with_no_club_and_no_app_it_has_registered_players_alone(api, club):
    ann, guest = account(api, "Ann"), unique("Bob")
    play_until(api.create(ann.name, guest, token=ann.key))
    concede(api.create(ann.name, guest, token=ann.key, club=club))
    everyone = {row["name"]: row for row in table_of(api, limit=100)}
    assert (everyone[ann.name]["games"], everyone[ann.name]["verified"]) == (1, True)
    assert guest not in everyone
    assert order_of(api, club=club) == [ann.name, guest]


def test_csv_has_a_whole_club_with_no_paging(api, local_client, club):
    for number in range(30):
        add_result(local_client, club, f"-{number}", f"Loser {number}", margin=number + 1)
    response = api.send("GET", f"/v1/standings?club={club}", headers={"Accept": "text/csv"})
    rows = list(csv.DictReader(io.StringIO(response.text)))
    assert (len(rows), response.links) == (60, {})
    assert (rows[0]["name"], rows[0]["verified"], rows[0]["hand"], rows[-1]["spread"]) == (
        "'-29",
        "false",
        "",
        "-30",
    )
    assert list(rows[0]) == list(table_of(api, club=club)[0])


def test_times_are_exact_and_the_same_as_in_history(api, local_client, club):
    add_result(local_client, club, "Ann", "Bob", at=milliseconds("2026-03-01T19:07:00Z"))
    for bounds, games in (
        ({"since": "2026-03-01T19:07:00Z"}, 1),
        ({"since": "2026-03-01T19:07:00.001Z"}, 0),
        ({"until": "2026-03-01T19:07:00Z"}, 0),
        ({"until": "2026-03-01T19:07:00.001Z"}, 1),
    ):
        assert len(table_of(api, club=club, **bounds)) == 2 * games
        assert len(api.get("/v1/history", club=club, **bounds)["items"]) == games


@pytest.mark.parametrize("dates", [{}, {"since": "2020-01-01"}])
def test_pages_of_any_size_give_one_order_through_small_and_large_ties(
    api, local_client, club, dates
):
    for number, margin in enumerate([5] * 11 + [6] * 4 + [7] * 5 + [8]):
        add_result(local_client, club, f"Winner {number:02}", f"Loser {number:02}", margin)
    whole = order_of(api, club=club, **dates)
    assert whole[:3] == ["Winner 20", "Winner 15", "Winner 16"]
    assert len(set(whole)) == 42
    for limit in (1, 3, 7):
        assert order_of(api, club=club, limit=limit, **dates) == whole
