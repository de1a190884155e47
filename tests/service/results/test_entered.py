"""Single results from real boards: entered, amended and voided."""

from uuid import uuid4

import pytest

from tests.support.api import at_once, invalid_fields, ok, problem, unique
from tests.support.hosting import account, concede
from tests.support.tournaments import cards, create

WON_BY_23 = {"margin": 23, "game_points": 2}


class Pub:
    def __init__(self, api, kind="person"):
        self.owner, self.name = account(api.away, "Secretary", kind), unique("Pub")

    def send(self, *names, key=None, **body):
        body = {"club": self.name, "names": names or ["Ann", "Bob"], **body}
        return self.owner.send("POST", "/v1/results", body, key=key)

    def enter(self, *names, scores=(121, 98), **body):
        return ok(self.send(*names, scores=scores, **body))

    def amend(self, row, **body):
        return self.owner.send("PATCH", f"/v1/results/{row['id']}", body)

    def void(self, row):
        return self.owner.send("DELETE", f"/v1/results/{row['id']}")

    def read(self, what, **query):
        return self.owner.get(f"/v1/{what}", club=self.name, **query)["items"]

    def table(self, **query):
        return cards({"standings": self.read("standings", **query)})

    def list(self, what):
        (club,) = self.owner.get("/v1/clubs")["items"]
        pages = self.owner.api.pages(
            f"/v1/clubs/{club['id']}/{what}", token=self.owner.key, limit=2
        )
        return [item for page in pages for item in page]


@pytest.fixture
def pub(api):
    return Pub(api)


@pytest.mark.parametrize("kind", ["person", "app"])
def test_a_result_is_in_every_table_and_each_follows_its_corrections(api, kind):
    pub = Pub(api, kind)
    row = pub.enter(scores=[121, 89])
    assert (row["source"], row["kind"], row["game_id"]) == ("entered", "skunk", None)
    assert pub.read("history") == [row]
    assert pub.table() == [("Ann", 1, 1, 3, 32), ("Bob", 1, 0, 0, -32)]
    amended = ok(pub.amend(row, scores=[98, 121]))
    assert amended == row | {"scores": [98, 121], "winner": 1, "kind": "win"} | WON_BY_23
    assert ok(pub.amend(row, scores=[98, 121])) == amended
    assert pub.table() == [("Bob", 1, 1, 2, 23), ("Ann", 1, 0, 0, -23)]
    assert [(x["name"], x["wins"], x["losses"]) for x in pub.read("records", name="Bob")] == [
        ("Ann", 1, 0)
    ]
    assert [pub.void(row).status_code for _ in range(2)] == [204, 204]
    assert pub.table() == pub.read("history") == pub.read("records", name="Bob") == []
    assert problem(pub.amend(row, scores=[121, 0])) == (404, "result_not_found")
    on_record = [(x["change"], x["by"], x["before"], x["now"]) for x in pub.list("corrections")]
    assert on_record == [
        ("voided", pub.owner.name, amended, None),
        ("amended", pub.owner.name, row, None),
    ]


def test_a_walkover_is_a_win_by_ten_and_can_become_a_game_and_back(pub):
    row = ok(pub.send(reason="forfeit", winner=1))
    assert pub.table() == [("Bob", 1, 1, 2, 10), ("Ann", 1, 0, 0, -10)]
    assert ok(pub.amend(row, winner=0))["reason"] == "forfeit"
    assert ok(pub.amend(row, scores=[100, 121]))["reason"] == "target"
    assert ok(pub.amend(row, reason="forfeit", winner=1)) == row


def test_a_mistyped_name_or_date_is_put_right_and_leaves_no_member_behind(pub):
    row = pub.enter("Anm", "bob", finished_at="2021-03-01T20:00:00+01:00")
    pub.enter("Ann", "Cy", finished_at="2020-03-08")
    pub.amend(row, names=["ANN ", "Bob"], finished_at="2020-03-01")
    assert [each["name"] for each in pub.list("members")] == ["Ann", "Bob", "Cy", pub.owner.name]
    assert pub.table(until="2020-03-07") == [("Ann", 1, 1, 2, 23), ("Bob", 1, 0, 0, -23)]
    assert pub.table(since="2020-03-02")[0] == ("Ann", 1, 1, 2, 23)
    assert pub.table(since="2021-01-01") == []


def test_pairs_three_hands_and_other_rules_are_scored_as_here(pub):
    pub.enter("A", "B", "C", "D", scores=[90, 124])
    assert pub.table() == [(x, 1, 1, 3, 31) for x in "BD"] + [(x, 1, 0, 0, -31) for x in "AC"]
    assert pub.enter("E", "F", "G", scores=[50, 121, 100])["kind"] == "win"
    row = pub.enter(scores=[61, 30], rules={"preset": "classic", "target": 61})
    assert (row["kind"], ok(pub.amend(row, scores=[61, 31]))["kind"]) == ("lurch", "win")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "scores"),
        ({"scores": [112, 98]}, "scores"),
        ({"scores": [211, 98]}, "scores"),
        ({"scores": [121, 121]}, "scores"),
        ({"scores": [121, 98, 3]}, "scores"),
        ({"scores": [121, 98], "winner": 1}, "winner"),
        ({"scores": [121, 98], "reason": "forfeit", "winner": 0}, "scores"),
        ({"reason": "forfeit"}, "winner"),
        ({"scores": [121, 98], "names": ["Ann", " ann"]}, "names"),
        ({"scores": [121, 98], "finished_at": "2999-01-01"}, "finished_at"),
        ({"scores": [121, 98], "finished_at": 20200101}, "finished_at"),
    ],
)
def test_a_result_that_cannot_be_right_is_refused_and_makes_no_club(pub, body, field):
    assert invalid_fields(pub.send(**body)) == [field]
    assert pub.owner.get("/v1/clubs")["items"] == []


def test_a_repeat_enters_nothing_more_even_after_a_correction(pub):
    key = uuid4().hex
    first, *others = at_once(*[lambda: pub.enter(key=key)] * 3)
    assert others == [first, first]
    pub.amend(first, scores=[121, 1])
    assert pub.enter(key=key) == first
    assert problem(pub.send(key=key, scores=[1, 121])) == (422, "idempotency_key_reused")
    assert len(pub.read("history")) == 1


def test_a_member_has_one_line_on_boards_and_online_and_an_outsider_gets_nothing(pub):
    member, outsider = (account(pub.owner.api, name) for name in ("Ann", "Bob"))
    visitor = account(pub.owner.api, "Vic", "visitor")
    for each in (member, visitor):
        host = pub.owner.host({}, club=pub.name)
        concede([host, each.join(host)], loser=0)
    pub.enter(member.name.upper(), outsider.name)
    pub.enter("vic", outsider.name)
    lines = {x["name"]: (x["games"], x["verified"]) for x in pub.read("standings")}
    assert lines == {
        member.name: (2, True),
        "Vic": (2, False),
        outsider.name: (2, False),
        pub.owner.name: (2, True),
    }
    assert [len(x.get("/v1/history")["items"]) for x in (member, visitor, outsider)] == [2, 2, 0]


def test_a_game_played_here_can_only_be_voided_and_not_if_rated_or_a_tournaments(pub):
    member = account(pub.owner.api, "Ann")
    for rated in (False, True):
        concede(pub.owner.challenge(member, club=pub.name, rated=rated))
    organiser, *_ = create(
        pub.owner.api, "A", "B", token=pub.owner.key, club=pub.name, play="boards", start=True
    )
    organiser.put(0, 121, 98)
    in_tournament, rated, casual = pub.read("history")
    assert in_tournament["tournament_id"] == organiser.view()["id"]
    refusals = pub.amend(casual, scores=[121, 0]), pub.void(rated), pub.void(in_tournament)
    assert {problem(each) for each in refusals} == {(409, "result_fixed")}
    ok(pub.void(casual))
    assert [row["id"] for row in member.get("/v1/history")["items"]] == [rated["id"]]


def test_an_erased_member_is_in_no_correction_and_their_result_can_still_be_amended(pub):
    member = account(pub.owner.api, "Ann")
    member.join(pub.owner.host({}, club=pub.name))
    row = pub.enter(member.name, "Bob")
    pub.amend(row, scores=[121, 97])
    ok(member.send("DELETE", "/v1/me"))
    names = ["Deleted player", "Bob"]
    assert ok(pub.amend(row, names=names, scores=[97, 121]))["names"] == names
    assert [each["before"]["names"] for each in pub.list("corrections")] == [names] * 2
    assert pub.table() == [("Bob", 1, 1, 2, 24)]


def test_amending_brings_nobody_back_who_has_left(pub):
    member = account(pub.owner.api, "Ann")
    member.join(pub.owner.host({}, club=pub.name))
    row = pub.enter(member.name, "Bob")
    ok(member.send("DELETE", f"/v1/clubs/{row['club_id']}/members/{pub.list('members')[0]['id']}"))
    ok(pub.amend(row, scores=[121, 97]))
    assert member.get("/v1/clubs")["items"] == []


def test_a_deleted_tournaments_double_forfeit_needs_a_winner_to_be_amended(pub):
    terms = {"token": pub.owner.key, "club": pub.name, "play": "boards", "start": True}
    organiser, *_ = create(pub.owner.api, "A", "B", **terms)
    organiser.put(0, reason="forfeit")
    ok(pub.owner.send("DELETE", organiser.path))
    assert invalid_fields(pub.amend(pub.read("history")[0], names=["A", "C"])) == ["winner"]
