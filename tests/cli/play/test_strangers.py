"""Seeking, phrases and watching."""

import signal

import pytest
from click.testing import CliRunner

from muggins_cli.main import main
from muggins_cli.play.phrases import read_phrase
from tests.cli.play.person import seat_of
from tests.support.api import Player, ok, play_past_discards, play_until
from tests.support.hosting import account
from tests.support.processes import Server, wait_for


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """Its own, so that no other test's seeks or games are met."""
    yield (server := Server(tmp_path_factory.mktemp("strangers"), rate_limits="on")).api
    server.kill()


@pytest.fixture
def home(tmp_path):
    return {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path), "MUGGINS_PLAYER_KEY": ""}


def run(api, variables, *arguments, typed=""):
    return CliRunner().invoke(main, ["play", "--url", api.url, *arguments], typed, env=variables)


def test_a_rated_seek_is_in_the_pool_of_those_who_name_no_clock(api, sit):
    ann, bot = account(api, "Ann"), account(api, "Bot", "bot")
    asked = "--seek", "--rated", "--bots", "--min-rating", 1400, "--url", api.url
    person = sit(*asked, MUGGINS_PLAYER_KEY=ann.key)
    found = ok(bot.send("POST", "/v1/seek", {"rated": True}))
    seen = person.sees("Discard 2 cards.*> ")
    assert f"{ann.name} (1500?)" in seen
    assert "standard rules to 121, rated, 120 seconds a move." in seen
    Player(api, found["game"]["id"], bot.key).move("resign")
    person.types("gl")
    person.sees(f"{ann.name} wins by resignation")


def test_two_guests_meet_by_their_rules_and_clock_even_at_home(api, sit, home):
    asked = "--seek", "--preset", "family", "--clock", 600, "--url", api.url
    ann = sit(*asked, "--name", "Ann", **home)
    ann.sees("Looking for an opponent")
    bob = sit(*asked, "--name", "Bob", **home)
    for person in (ann, bob):
        person.sees(r"(Ann v Bob|Bob v Ann): family rules to \d+, 600 seconds a move")


def test_ctrl_c_cancels_the_seek(api, sit):
    ann, bob = account(api, "Ann"), account(api, "Bob")
    person = sit("--seek", "--url", api.url, MUGGINS_PLAYER_KEY=ann.key)
    wait_for(lambda: api.get("/v1/players", name=ann.name, online=True)["items"])
    person.process.send_signal(signal.SIGINT)
    assert (person.status(), "no longer seeking" in person.text) == (130, True)
    assert bob.send("POST", "/v1/seek", {"wait": 0}).status_code == 204
    ok(bob.send("DELETE", "/v1/seek"))


def test_an_opponent_who_never_came_is_named(api, sit):
    ann, bob = account(api, "Ann"), account(api, "Bob")
    code = ann.host({}, public=True, clock={"seconds": 1}).view()["code"]
    person = sit("--join", code, "--url", api.url, terminal=True, MUGGINS_PLAYER_KEY=bob.key)
    assert person.status() == 0
    assert f"{ann.name} never came, so the game is abandoned." in person.text


def test_phrases_are_heard_at_the_prompt_until_muted_and_after_the_end(api, sit):
    ann, bob = api.create("Ann", "Bob")
    person = sit(*seat_of(ann), terminal=True)
    person.sees()
    bob.move("say", phrase="hello")
    person.sees("Bob says: Hello!\n.*Discard 2 cards.*> ")
    assert "Ann says: Good luck!" in person.answers("Say good luck!")
    assert "You can say hello, good luck," in person.answers("say \x1b[2Jboo")
    assert "The others are muted" in person.answers("mute")
    bob.move("say", phrase="oops")
    assert person.answers("thanks").splitlines()[1].strip() == "Ann says: Thank you!"
    person.answers("unmute")
    bob.move("resign")
    person.sees(r"Rematch\? \[y/N\]> ")
    bob.move("say", phrase="well_played")
    person.sees(r"Bob says: Well played!\nRematch\? \[y/N\]> ")
    assert "Ann says: Good game!" in person.answers("gg")
    person.types("n")
    assert (person.status(), "Oops" in person.text) == (0, False)


def test_too_many_phrases_are_refused_and_not_waited_out(api, home):
    ann, _ = api.create("Ann", "Bob")
    output = run(api, home, *seat_of(ann)[2:], typed="hello\n" * 11).output
    assert "Too many phrases from this seat" in output


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        ("SAY  Good-Game!", "good_game"),
        ("say \u201cgood_game\u201d", "good_game"),
        ("good bye", "goodbye"),
        ("One moment, please.", "one_moment"),
        ("\uff47\uff47", "good_game"),
        *((move, None) for move in ("say go", "5h", "", "done")),
    ],
)
def test_a_phrase_is_read_as_people_type_it(typed, phrase):
    assert read_phrase(typed) == phrase


def test_a_listed_game_is_watched_to_its_end(api, sit):
    rules = {"preset": "classic", "target": 61}
    players = api.create("\u202eCy", "Di", public=True, rules=rules)
    play_past_discards(players)
    person = sit("--watch", "--preset", "classic", "--url", api.url)
    assert "Cy v Di: classic rules to 61" in person.sees()
    person.types("1")
    person.sees("You are watching")
    play_until(players, lambda view: view["deal_number"] == 2)
    players[1].move("resign")
    assert person.status() == 0
    for event in api.get(f"{players[0].path}/events")["events"]:
        assert event["say"] in person.text
    assert ("\u202e" in person.text, "Your hand" in person.text) == (False, False)
    assert "Cy wins by resignation" in run(api, {}, "--watch", players[0].game_id).output


def test_mistakes_are_explained(api, home, tmp_path):
    as_ann = home | {"MUGGINS_PLAYER_KEY": account(api, "Ann").key}
    for variables, typed, status, message in (
        (home, "--seek --rated", 1, "muggins me register"),
        (as_ann, "--seek --name Bob", 2, "drop --name"),
        (home, "--rated", 2, "--rated goes with --seek or --watch"),
        (home, "--min-rating 0", 2, "--min-rating goes with"),
        (home, "--watch --clock 60", 2, "--clock goes with --seek"),
        (home, "--seek club", 2, "a SEAT doesn't go with --seek"),
        (home, "--seek --watch", 2, "--watch doesn't go with --seek"),
        (home, "--watch --no-muggins", 2, "--muggins doesn't go with --watch"),
        (home, "--seek --min-rating 9 --max-rating 8", 2, "--max-rating is below"),
        (home, "--watch --min-rating 3000", 0, "no such games"),
        (home, "--watch nothing", 1, "game_not_found"),
    ):
        result = run(api, variables, *typed.split())
        assert (result.exit_code, message in result.output) == (status, True), result.output
    assert list(tmp_path.iterdir()) == []
