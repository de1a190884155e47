from uuid import uuid4

import pytest

from tests.support.api import at_once, invalid_fields, ok, problem
from tests.support.hosting import account
from tests.support.tournaments import create

TWO = [{"name": "Ann"}, {"name": "Bob"}]


def statuses(holder):
    return [(each["name"], each["status"]) for each in holder.view()["entrants"]]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"entrants": TWO[:1]}, "entrants"),
        ({"entrants": [*TWO, {}]}, "entrants.2"),
        ({"entrants": [*TWO, {"name": " ANN"}]}, "entrants.2.name"),
        ({"entrants": [*TWO, {"invite": "Nobody at all"}]}, "entrants.2.invite"),
        ({"entrants": [{"name": str(n)} for n in range(257)]}, "entrants"),
        ({"entrants": [{"name": str(n)} for n in range(256)]}, "games"),
        ({"best_of": 3}, "best_of"),
        ({"format": "knockout", "best_of": 2}, "best_of"),
        ({"format": "knockout", "playoff": {}}, "playoff"),
        ({"rules": {"concession": "plain"}}, "rules.concession"),
        ({"rated": True}, "entrants.0.name"),
        ({"name": " "}, "name"),
    ],
)
def test_a_tournament_that_could_not_be_played_is_refused(api, body, field):
    refusal = api.send("POST", "/v1/tournaments", {"name": "T", "entrants": TWO} | body)
    assert invalid_fields(refusal) == [field]


def test_an_odd_field_with_odd_games_is_told_how_to_mend_it_and_can_be_at_the_start(api):
    body = {"name": "T", "entrants": [*TWO, {"name": "Cy"}], "games": 3}
    assert "play 2 or 4, or add an entrant" in api.send("POST", "/v1/tournaments", body).text
    organiser, *_ = create(api, "Ann", "Bob", open=True, games=3)
    organiser.join("Cy")
    assert invalid_fields(organiser.send("start")) == ["games"]
    assert organiser.view()["status"] == "entering"
    assert len(organiser.post("start", {"games": 2})["pairings"]) == 3


def test_a_code_lets_people_in_until_the_start_and_then_only_finds_it(api):
    (organiser,) = create(api, open=True, club="The Pegs")
    made = organiser.view()
    assert problem(organiser.send("start")) == (409, "wrong_phase")
    ann, _ = organiser.join("Ann"), organiser.join("Bob")
    found = api.get(f"/v1/codes/{made['code'].lower()}")
    shown = [found[name] for name in ("status", "kind", "id", "name", "names")]
    assert shown == ["open", "tournament", made["id"], "Tuesday", ["Ann", "Bob"]]
    stranger = organiser.holding(None)
    assert (stranger.view()["you"], stranger.view()["club"], ann.view()["club"]) == (
        None,
        None,
        "The Pegs",
    )
    assert problem(stranger.send("join", {"name": "ann "})) == (409, "name_taken")
    assert problem(stranger.send("join", {"name": "Cy", "code": "BCFG"})) == (404, "code_not_found")
    assert problem(ann.send("start")) == (403, "forbidden")
    assert organiser.post("start")["code"] is None
    assert organiser.post("start")["pairings"] == organiser.view()["pairings"]
    assert problem(stranger.send("join", {"name": "Cy"})) == (409, "wrong_phase")
    closed = api.get(f"/v1/codes/{made['code']}")
    assert (closed["status"], closed["kind"], closed["id"]) == ("full", "tournament", made["id"])


def test_many_enter_at_once_and_one_who_withdraws_can_come_back(api):
    (organiser,) = create(api, open=True)
    entrants = at_once(*(lambda n=n: organiser.join(f"P{n}") for n in range(12)))
    assert sorted(each.view()["you"]["entrant"] for each in entrants) == list(range(12))
    first, number = entrants[0], entrants[0].view()["you"]["entrant"]
    assert problem(first.send("withdraw", {"entrant": (number + 1) % 12})) == (403, "forbidden")
    assert first.post("withdraw")["you"]["status"] == "withdrawn"
    assert organiser.join("P0").view()["you"]["entrant"] == number
    assert problem(first.send("withdraw")) == (401, "unauthorized")


def test_the_257th_is_told_that_it_is_full(api):
    organiser, *_ = create(api, *map(str, range(256)), open=True)
    assert problem(organiser.holding(None).send("join", {"name": "Late"})) == (409, "limit_reached")
    organiser.post("withdraw", {"entrant": 3})
    assert organiser.join("Late").view(omit="lists")["you"]["entrant"] == 256


def test_an_invitation_is_listed_until_it_is_answered_and_lapses_at_the_start(api):
    ann, bob, cy, di, eve = (account(api, name) for name in ("Ann", "Bob", "Cy", "Di", "Eve"))
    ok(eve.send("PATCH", "/v1/me", {"blocked": [ann.name]}))
    invited = [{"invite": each.name} for each in (bob, cy, di, eve)]
    organiser, _ = create(api, ann.name, *invited, token=ann.key)

    def invitations():
        return [len(x.get("/v1/me/tournaments", invited=True)["items"]) for x in (bob, cy, di, eve)]

    assert invitations() == [1, 1, 1, 0]
    assert problem(organiser.holding(None).send("join", {"name": "Flo"})) == (403, "forbidden")
    token = organiser.holding(bob.key).post("accept")["token"]
    assert problem(organiser.holding(token).send("accept")) == (403, "forbidden")
    assert problem(organiser.holding(token + "x").send("accept")) == (401, "unauthorized")
    organiser.holding(cy.key).post("withdraw")
    assert problem(organiser.holding(cy.key).send("accept")) == (409, "wrong_phase")
    assert invitations() == [0, 0, 1, 0]
    started = organiser.holding(ann.key).post("start")
    assert [status for _, status in statuses(organiser)] == ["entered"] * 2 + ["withdrawn"] * 3
    assert (invitations(), len(started["standings"])) == ([0, 0, 0, 0], 2)
    assert [each["you"] for each in ann.get("/v1/me/tournaments")["items"]] == [started["you"]]

    game = organiser.holding(token).game()
    assert [seat["verified"] for seat in game.view()["seats"]] == [True, True]
    assert (game.view(), bob.games()) == (bob.at(game).view(), [game.game_id])
    ok(bob.send("POST", "/v1/me/key", {"revoke_tokens": True}))
    assert problem(organiser.holding(token).send("withdraw")) == (401, "unauthorized")
    assert problem(game.request("GET")) == (401, "unauthorized")


def test_every_change_can_be_repeated_with_its_key(api):
    body, key = {"name": "T", "entrants": TWO, "open": True}, str(uuid4())
    first, again = at_once(*[lambda: api.post("/v1/tournaments", body, key=key)] * 2)
    assert first == again
    reused = api.send("POST", "/v1/tournaments", body | {"name": "U"}, key=key)
    assert problem(reused) == (422, "idempotency_key_reused")
    path, entry = f"/v1/tournaments/{first['tournament']['id']}", str(uuid4())
    joined = [api.post(f"{path}/join", {"name": "Cy"}, key=entry) for _ in range(2)]
    assert (joined[0], len(joined[1]["tournament"]["entrants"])) == (joined[1], 3)
    assert problem(api.send("DELETE", path, token=first["tokens"][0])) == (403, "forbidden")
    for _ in range(2):
        assert api.send("DELETE", path, token=first["token"], key="1").status_code == 204
    for gone in (api.send("GET", path), api.send("POST", "/v1/tournaments", body, key=key)):
        assert problem(gone) == (404, "tournament_not_found")
    assert api.get(f"/v1/codes/{first['tournament']['code']}")["status"] == "expired"


def test_an_invitation_from_someone_who_is_blocked_is_never_seen(api):
    ann, pest = account(api, "Ann"), account(api, "Pest")
    ok(ann.send("PATCH", "/v1/me", {"blocked": [pest.name]}))
    create(api, pest.name, {"invite": ann.name}, token=pest.key)
    lists = [ann.get("/v1/me/tournaments", invited=each)["items"] for each in (True, False)]
    assert (lists, len(pest.get("/v1/me/tournaments")["items"])) == ([[], []], 1)


def test_its_code_is_told_apart_from_a_games(api):
    code = create(api, open=True)[0].view()["code"]
    refusal = api.send("POST", "/v1/join", {"code": code, "name": "Ann"}).json()
    assert f"{code} is a tournament's code" in refusal["detail"]
