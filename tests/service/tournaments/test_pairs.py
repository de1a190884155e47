from tests.support.api import invalid_fields, ok, play_until, problem, unique
from tests.support.hosting import account
from tests.support.tournaments import cards, create


def pair(name, partner):
    return {"name": name, "partner": {"name": partner} if isinstance(partner, str) else partner}


def test_partners_sit_opposite_and_each_has_their_sides_result_in_the_club(local):
    pairs = pair("Ann", "Cy"), pair("Bob", {"bot": "random"})
    terms = {"partners": True, "club": "Pub", "rules": {"target": 61}}
    organiser, *people = create(local.api, *pairs, **terms, start=True)
    game = play_until([each.game() for each in people])
    assert [seat["name"] for seat in game["seats"]] == ["Ann", "Bob", "Cy", "Random"]
    local.poll()
    view = organiser.finished()
    assert view["winner"] == game["result"]["winner"]
    lines = {name: rest for name, *rest in cards(view)}
    season = {"standings": local.api.get("/v1/standings", club="Pub")["items"]}
    assert {name: rest for name, *rest in cards(season)} == {
        "Ann": lines["Ann & Cy"],
        "Cy": lines["Ann & Cy"],
        "Bob": lines["Bob & Random"],
    }


def test_online_a_pair_is_in_once_both_have_come_and_out_when_either_goes(local):
    (organiser,) = create(local.api, open=True, partners=True)
    cy = account(local.api, "Cy")
    assert invalid_fields(organiser.holding(None).send("join", {"name": "Ann"})) == ["partner"]
    assert organiser.join("Ann", partner=cy.name).view()["you"]["status"] == "invited"
    taken = organiser.holding(None).send("join", {"name": "Bob", "partner": cy.name})
    assert problem(taken) == (409, "name_taken")
    assert organiser.join(cy.name, cy.key).view()["you"]["status"] == "entered"
    organiser.join("Bob", partner="Di")
    di = organiser.join("di", partner="Bob")
    organiser.join("Ed", partner="Flo")
    statuses = [each["status"] for each in organiser.post("start")["entrants"]]
    assert statuses == ["entered", "entered", "withdrawn"]
    assert di.game().view()["you"]["seat"] == 3
    ok(cy.send("DELETE", "/v1/me"))
    local.poll()
    view = organiser.finished()
    assert (view["winner"], view["entrants"][0]["names"]) == (1, ["Ann", "Deleted player"])


def test_the_second_of_a_pair_who_fails_to_come_forfeits_for_their_own_side(local):
    pairs = pair("Ann", "Cy"), pair("Bob", "Di")
    organiser, *_, cy, _ = create(local.api, *pairs, partners=True, start=True)
    cy.game().move("resign")
    local.poll()
    assert cards(organiser.finished())[0] == ("Bob & Di", 1, 1, 2, 10)


def test_an_invited_partner_must_accept(api):
    cy = account(api, "Cy")
    organiser, _ = create(api, pair("Ann", {"invite": cy.name}), open=True, partners=True)
    assert organiser.view()["entrants"][0]["status"] == "invited"
    assert organiser.holding(cy.key).post("accept")["tournament"]["you"]["status"] == "entered"


def test_on_boards_one_phone_enters_a_pair_and_either_partner_reports(api):
    terms = {"partners": True, "play": "boards", "club": unique("Pub"), "open": True}
    organiser, _, cy = create(api, pair("Ann", "Cy"), **terms)
    bob = organiser.join("Bob", partner="Di")
    organiser.post("start")
    cy.put(0, 121, 90)
    assert ok(bob.put(0, 121, 90))["winner_name"] == "Ann & Cy"
    (row,) = api.get("/v1/history", club=terms["club"])["items"]
    assert (row["names"], row["kind"]) == (["Ann", "Bob", "Cy", "Di"], "skunk")


def test_a_named_partner_takes_the_place_as_their_account_unless_it_has_another(api):
    (organiser,) = create(api, partners=True, play="boards", open=True)
    cy, new_name = account(api, "Cy"), unique("Di")
    organiser.join("Ann", partner=cy.name)
    organiser.join("Bob", partner=new_name)
    organiser.join(cy.name, cy.key)
    assert organiser.holding(cy.key).view()["you"]["entrant"] == 0
    ok(cy.send("PATCH", "/v1/me", {"name": new_name}))
    assert problem(
        organiser.holding(cy.key).send("join", {"name": new_name, "partner": "Bob"})
    ) == (409, "name_taken")
