import re
import signal
from functools import partial
from hashlib import sha256

import pytest

from tests.support.api import Player, first_offer, ok, unique
from tests.support.forking import ClientScript, Forked
from tests.support.hosting import account
from tests.support.matches import BOTS
from tests.support.processes import MUGGINS, environment, wait_for
from tests.support.tournaments import create

MOODY = """
def moody(view):
    if view.seats[0].name.startswith("Crash"):
        os._exit(9)
    if view.seats[0].name.startswith("Foul"):
        return {"action": "play", "card": "1X"}
    return first(view)
"""
SHORT = {"target": 61}


class Hosted:
    def __init__(self, folder):
        self.folder, self.name, self.started = folder, unique("Robot"), []
        (folder / "bots.py").write_text(BOTS + MOODY)

    def start(self, api, *arguments, bot="bots:moody"):
        named = ("--name", self.name) if self.name and "--key" not in arguments else ()
        process = Forked(
            ClientScript((MUGGINS, "host", bot, "--url", api.url, *named, *arguments)),
            cwd=self.folder,
            env=environment(HOME=str(self.folder), XDG_CONFIG_HOME=str(self.folder)),
            log=self.folder / "log",
        )
        self.started.append(process)
        return process

    def online(self, api, *arguments):
        process = self.start(api, *arguments)
        wait_for(lambda: api.get("/v1/players", name=self.name, online=True)["items"], seconds=60)
        return process

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def invited_by(self, api, name="Ann", *others, **options):
        seat = {"name": name, "auto": {"cut": True, "go": True, "play": True}}
        return api.create(seat, {"invite": self.name}, *others, **options)[0]


@pytest.fixture
def hosted(tmp_path):
    hosted = Hosted(tmp_path)
    yield hosted
    for process in hosted.started:
        if process.poll() is None:
            process.kill()
            process.wait()


def play(games, reached=lambda view: view["result"]):
    """Ann's side of them all. Gives the last views."""
    views = [game.view() for game in games]

    def next_view(game, view):
        if not view["you"]["actions"]:
            query = {"after": view["seq"], "wait": 1}
            return ok(game.request("GET", "events", params=query))["game"]
        action, body = first_offer(view)
        if (answer := game.send(action, **body)).is_success:
            return answer.json()["game"]
        # The bot may have resigned since.
        later = game.view()
        assert later["seq"] > view["seq"], answer.text
        return later

    def step():
        for index, game in enumerate(games):
            if not reached(views[index]):
                views[index] = next_view(game, views[index])
        return all(map(reached, views)) and views

    return wait_for(step, seconds=100, every=0)


def test_one_command_takes_a_bot_in_a_file_to_rated_games_against_a_house_bot(api, hosted):
    assert hosted.start(api, "--challenge", "Novice", "-n2", bot="bots.py:first").wait(100) == 0, (
        hosted.log
    )
    (listed,) = api.get("/v1/players", name=hosted.name)["items"]
    assert (listed["kind"], listed["rating"]["games"]) == ("bot", 2)
    assert hosted.log.count(" with Novice, game ") == 2
    assert f"Its rating is {listed['rating']['value']:.0f} ±" in hosted.log
    (key,) = hosted.folder.rglob("*.key")
    assert (key.stat().st_mode & 0o777, key.read_text().strip() in hosted.log) == (0o600, False)


def test_away_from_home_a_bot_with_a_name_of_the_houses_gets_another(start_server, hosted):
    api = start_server(home_networks="none").api
    (hosted.folder / "expert.py").write_text(BOTS)
    challenge = partial(hosted.start, api, "--challenge=random", bot="expert.py:first")
    hosted.name = "Expert"
    assert (challenge().wait(60), "kept for the house" in hosted.log) == (2, True)
    hosted.name = None
    assert [challenge().wait(100) for _ in range(2)] == [0, 0], hosted.log
    (listed,) = api.get("/v1/players")["items"]
    assert (listed["name"].endswith("'s expert"), listed["rating"]["games"]) == (True, 2)
    (code,) = re.findall("recovery code, .* is (.*)", hosted.log)
    assert api.post("/v1/keys", {"name": listed["name"], "recovery_code": code})["kind"] == "bot"


def test_a_key_is_found_where_a_release_kept_it(api, hosted):
    hosted.name = unique("O\u2019Bot")
    key = api.post("/v1/players", {"name": hosted.name, "kind": "bot"})["key"]
    whose = sha256(f"{api.url}\n{hosted.name.lower()}".encode()).hexdigest()[:16]
    for folder in ("muggins", "Library/Application Support/muggins"):
        (hosted.folder / folder).mkdir(parents=True)
        (hosted.folder / folder / f"bot-{whose}.key").write_text(f"{key}\n")
    hosted.online(api)
    assert "Registered" not in hosted.log


def test_it_plays_many_games_at_once_and_a_failure_costs_only_its_own(api, hosted):
    hosted.online(api)
    by_hand = {"rules": SHORT | {"preset": "classic"}, "allow": {"auto_count": False}}
    games = [hosted.invited_by(api, name, rules=SHORT) for name in ("Ann", "Crash", "Foul", "Bob")]
    views = play([*games, hosted.invited_by(api, **by_hand)])
    reasons = [view["result"]["reason"] for view in views]
    assert reasons == ["target", "resigned", "resigned", "target", "target"]
    assert {view["seats"][1]["kind"] for view in views} == {"bot"}
    assert "it exited with status 9" in hosted.log


def test_it_declines_what_its_filters_rule_out_and_says_why(api, hosted):
    hosted.online(api, "--preset=standard", "--casual", "--from= ann", "--max-games=1")

    def answer(*arguments, **options):
        game = hosted.invited_by(api, *arguments, **options)
        wait_for(lambda: not game.view()["seats"][1]["invited"])
        return next((each["reason"] for each in game.events() if each["type"] == "declined"), None)

    assert answer("Bob") == "I play only with people I know"
    assert answer(rules="family") == "I play only the standard rules"
    assert answer(clock={"seconds": 2}) == "I need 30 seconds for a move"
    assert answer("Ann", {"bot": "club"}) == "I play at tables of at most 2"
    assert (answer(), answer()) == (None, "I have too many games just now")


def test_it_enters_a_tournament_that_invites_it_and_plays_it_through(api, hosted):
    hosted.online(api)
    (organiser,) = create(api, {"invite": hosted.name}, {"bot": "random"}, games=2, rules=SHORT)
    organiser.until(lambda view: view["entrants"][0]["status"] == "entered")
    organiser.post("start")
    assert [max(each["scores"][0]) for each in organiser.finished()["pairings"]] == [61, 61]


def test_it_enters_the_tournaments_of_those_it_knows_and_no_others(api, hosted):
    ann, bob = account(api, "Ann"), account(api, "Bob")
    hosted.online(api, "--from", ann.name.upper())
    entrants = {"invite": hosted.name}, {"bot": "random"}
    organisers = [create(api, *entrants, token=key)[0] for key in (ann.key, bob.key, None)]
    for organiser, answer in zip(organisers, ("entered", "withdrawn", "withdrawn"), strict=True):
        view = organiser.until(lambda view: view["entrants"][0]["status"] != "invited")
        assert view["entrants"][0]["status"] == answer


def test_it_seeks_while_it_has_room_and_stops_when_it_is_stopped(start_server, hosted):
    api = start_server().api
    process = hosted.online(api, "--seek", "--max-games=2")
    ann = account(api, "Ann")

    def seek(wait, **asked):
        answer = ann.send("POST", "/v1/seek", {"rated": True, "bots": True, "wait": wait, **asked})
        return answer.content and Player(api, ok(answer)["game"]["id"], ann.key)

    assert not seek(1, bots=False)
    first, second = seek(25), seek(25)
    assert not seek(1)
    play([first], lambda view: view["deal_number"] == 2)
    second.move("resign")
    seek(25).move("resign")
    wait_for(lambda: hosted.log.count(" Won ") == 2)
    assert hosted.log.count(f"Paired with {ann.name}") == 3
    process.send_signal(signal.SIGTERM)
    assert process.wait(30) == 130
    assert not seek(0)


@pytest.mark.parametrize("mistake", ["--seek --from=Ann", "--seek --challenge=club", "--no-bots"])
def test_it_refuses_options_that_make_no_sense_for_a_seek(api, hosted, mistake):
    assert (hosted.start(api, *mistake.split()).wait(60), "--seek" in hosted.log) == (2, True)


def test_it_picks_up_its_games_after_it_or_the_service_is_killed(start_server, hosted):
    server = start_server()
    process = hosted.online(server.api)
    games = [hosted.invited_by(server.api, rules=SHORT) for _ in range(2)]
    play(games, lambda view: view["deal_number"] == 2)
    process.kill()
    games.append(hosted.invited_by(server.api, rules=SHORT))
    process = hosted.start(server.api)
    play(games, lambda view: view["deal_number"] >= 3)
    server.kill()
    server.start()
    assert {view["result"]["reason"] for view in play(games)} == {"target"}
    process.send_signal(signal.SIGTERM)
    assert (process.wait(30), hosted.log.count("Registered")) == (130, 1)


def test_it_takes_neither_anothers_name_nor_a_persons_key(api, hosted):
    ann = account(api, "Ann")
    assert hosted.start(api, "--key", ann.key).wait(60) == 2
    hosted.name = ann.name
    assert hosted.start(api).wait(60) == 2
    assert ("is not a bot's" in hosted.log, "choose another with --name" in hosted.log) == (
        True,
        True,
    )
    assert list(hosted.folder.rglob("bot-*")) == []
