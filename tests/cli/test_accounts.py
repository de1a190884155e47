"""`muggins accounts`, beside a running service."""

import pytest

from tests.service.transfer.commands import done, flags, refused, run
from tests.support.api import invalid_fields, ok, play_until, problem, unique
from tests.support.hosting import Account, AccountStream, account, concede
from tests.support.processes import wait_for
from tests.support.streams import Stream

PASSWORD = "fifteen two and a pair"
SHUT_OUT = (401, "unauthorized")


@pytest.fixture
def stores(shared_server, shared_redis):
    return flags(shared_redis)


def with_password(api, name):
    return Account(api, name, api.post("/v1/players", {"name": name, "password": PASSWORD})["key"])


def test_a_ban_shuts_an_account_out_and_hides_it_until_it_is_lifted(start_server):
    server = start_server()
    api, stores = server.api.away, ("--data-dir", server.environment["MUGGINS_DATA_DIR"])
    ann, bob = with_password(api, "Ann"), account(api, "Bob")
    concede(ann.challenge(bob, rated=True))
    (seat,) = api.create("Ann", {}, token=ann.key)
    bobs = bob.join(seat)
    sign_in = {"name": "Ann", "password": PASSWORD}
    invitation = {"seats": [{"name": bob.name}, {"invite": "Ann"}]}

    def is_shown():
        lists = (api.get(f"/v1/{x}")["items"] for x in ("players", "leaderboard", "standings"))
        shown = ["Ann" in [row["name"] for row in rows] for rows in lists]
        return [*shown, api.send("GET", "/v1/players/Ann").is_success]

    assert is_shown() == [True] * 4
    with AccountStream(api, ann.key) as own, Stream(seat, after=0) as game:
        assert own.view()
        assert game.update()
        assert done("accounts", "ban", "ann ", *stores) == "Banned Ann.\n"
        assert own.view() is None
        # A token's stream is looked at only when there is something to send.
        bobs.step()
        assert game.update() is None
    assert problem(ann.send("GET", "/v1/me")) == problem(seat.request("GET")) == SHUT_OUT
    assert problem(api.send("POST", "/v1/keys", sign_in)) == (403, "forbidden")
    assert problem(api.send("POST", "/v1/players", {"name": "ANN"})) == (409, "name_taken")
    assert is_shown() == [False] * 4
    assert invalid_fields(bob.send("POST", "/v1/games", invitation)) == ["seats.1.invite"]
    assert done("accounts", "list", "--banned", *stores).endswith(
        " 0  yes       yes          -      -  Ann\n"
    )

    assert "sign in with its password" in done("accounts", "unban", "Ann", *stores)
    assert is_shown() == [True] * 4
    assert problem(ann.send("GET", "/v1/me")) == problem(seat.request("GET")) == SHUT_OUT
    ann = ann._replace(key=api.post("/v1/keys", sign_in)["key"])
    assert ann.at(seat).step()["events"]
    ok(bob.send("POST", "/v1/games", invitation))
    assert done("accounts", "unban", "Ann", *stores) == "Ann is not banned.\n"


def test_a_recovery_code_takes_an_account_back_from_whoever_has_its_password(api, stores):
    ann = with_password(api, unique("Ann"))
    done("accounts", "ban", ann.name, *stores)
    given = run("accounts", "recovery-code", ann.name, *stores)
    assert "after it is unbanned" in given.stderr
    by_code = {"name": ann.name, "recovery_code": given.stdout}
    assert problem(api.send("POST", "/v1/keys", by_code)) == (403, "forbidden")
    done("accounts", "unban", ann.name, *stores)
    by_password = {"name": ann.name, "password": PASSWORD}
    thiefs = api.post("/v1/keys", by_password)["key"]
    assert not api.get("/v1/me", token=api.post("/v1/keys", by_code)["key"])["has_password"]
    assert problem(api.send("GET", "/v1/me", token=thiefs)) == SHUT_OUT
    for again in (by_code, by_password):
        assert problem(api.send("POST", "/v1/keys", again)) == SHUT_OUT


def test_a_new_name_reaches_games_in_play(api, stores):
    ann, bob, name = account(api, "Ann"), account(api, "Bob"), unique("Anne")
    concede(ann.challenge(bob))
    _, bobs = ann.challenge(bob)
    assert "registered already" in refused("accounts", "rename", ann.name, bob.name, *stores)
    assert "kept for the house" in refused("accounts", "rename", ann.name, "Expert", *stores)
    assert done("accounts", "rename", ann.name, name, *stores) == f"Renamed {ann.name} to {name}.\n"
    wait_for(lambda: bobs.view()["seats"][0]["name"] == name)
    assert ann.get("/v1/me")["name"] == bob.get("/v1/records")["items"][0]["name"] == name
    assert "No account has" in refused("accounts", "ban", ann.name, *stores)


def test_a_search_gives_the_id_by_which_a_visitor_is_found(api, stores):
    word = unique("100%")
    visitor = account(api, f"{word}\u202e\u05d0", "visitor")
    api.register(f"Bot {word}")
    assert len(done("accounts", "search", word.upper(), *stores).splitlines()) == 3
    assert "no such accounts" in done("accounts", "search", word.replace("0%", "%"), *stores)
    _, line = done("accounts", "search", word, "--kind", "visitor", *stores).splitlines()
    assert line.endswith(f"  1  no        no           -      -  \u200e\u2068{word}\u05d0\u2069")
    short_id = line.split()[0]
    assert "by its id" in refused("accounts", "ban", visitor.name, *stores)
    assert "no recovery code" in refused("accounts", "recovery-code", short_id, *stores)
    done("accounts", "ban", short_id.upper(), *stores)
    assert problem(visitor.send("GET", "/v1/me")) == SHUT_OUT


def test_a_club_of_homes_or_of_nobodys_is_given_to_an_account(api, stores):
    name, ann, bob = unique("Pegs"), account(api.away, "Ann"), account(api.away, "Bob")
    concede(api.create("Cy", "Di", club=name))
    app = account(api, "Chat", "app")
    assert "registered person" in refused("accounts", "give-club", name, app.name, *stores)
    given = done("accounts", "give-club", name.lower(), ann.name, *stores)
    assert given == f"Gave the club {name} to {ann.name}.\n"
    (club,) = ann.get("/v1/clubs")["items"]
    assert (club["owner"], club["role"], club["home"]) == (ann.name, "owner", False)
    assert "No club" in refused("accounts", "give-club", club["id"], bob.name, *stores)
    ok(ann.send("DELETE", "/v1/me"))
    done("accounts", "give-club", club["id"], bob.name, *stores)
    assert [row["name"] for row in bob.get("/v1/standings", club=name)["items"]] == ["Cy", "Di"]


def test_an_apps_limits_are_raised_listed_and_put_back(api, stores):
    app, ann = account(api, "Chat", "app"), account(api, "Ann")

    def listed():
        headings, row = done("accounts", "search", app.name, *stores).splitlines()
        return row.split()[headings.split().index("limits")]

    assert "has 10 times the usual" in done("accounts", "limits", app.name.upper(), "10", *stores)
    assert listed() == "x10"
    assert done("accounts", "limits", app.name, "0", *stores).endswith("has the usual limits.\n")
    assert listed() == "-"
    assert "Only an app" in refused("accounts", "limits", ann.name, "2", *stores)
    assert run("accounts", "limits", app.name, "1001", *stores).exit_code == 2


def test_sorting_by_skill_puts_the_highest_first_and_leaves_out_newcomers(api, stores):
    word = unique("Pool")
    ann, bob, _ = (account(api, f"{word} {name}") for name in ("Ann", "Bob", "Cy"))
    for _ in range(5):
        anns, bobs = ann.challenge(bob, rated=True)
        play_until([anns, bobs], lambda view: view["deal_number"] > 1)
        bobs.move("resign")

    def rows():
        _, *lines = done("accounts", "search", word, "--sort", "SKILL", *stores).splitlines()
        return len(lines) == 2 and [line.split(maxsplit=8)[-2:] for line in lines]

    skills = {name: float(skill) for skill, name in wait_for(rows, every=0.2)}
    assert set(skills) == {ann.name, bob.name}
    assert [*skills.values()] == sorted(skills.values(), reverse=True)


def test_it_says_when_there_is_no_database(start_redis):
    assert "database" in refused("accounts", "list", "--redis-url", start_redis().url)
