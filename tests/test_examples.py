"""The README's game as it is printed, and the example programs."""

import json
import os
import re
import subprocess
import sys
from collections import Counter

import httpx
import pytest

from tests.support.api import unique
from tests.support.forking import ClientScript, Forked
from tests.support.hosting import Account
from tests.support.processes import ROOT, Server, environment, wait_for
from tests.support.programs import code_blocks, need


def run_section(page, heading, url):
    script = "\n".join(code_blocks(page, "sh", under=heading)).replace("http://127.0.0.1:8000", url)
    command = [need("bash", "curl", "jq"), "-euo", "pipefail", "-c", script]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_curl_game_is_played_to_its_result(api):
    printed = run_section("README.md", "A game with curl", api.url)
    commentary, _, result = printed.rpartition("\n{\n")
    assert " wins, 121 to " in commentary.splitlines()[-1]
    assert json.loads("{" + result)["reason"] == "target"


def test_two_live_examples_hear_the_same_game_across_a_restart(start_server, tmp_path):
    server = start_server()

    def start(name, *code):
        with (tmp_path / name).open("w") as output:
            command = [sys.executable, "-u", "examples/live.py", server.url, name, *code]
            return subprocess.Popen(command, cwd=ROOT, stdout=output)

    def heard(name):
        return (tmp_path / name).read_text().splitlines()

    clients = [start("Ann")]
    try:
        wait_for(lambda: (tmp_path / "Ann").read_text().endswith("\n"))
        clients.append(start("Bob", heard("Ann")[0].split()[-1]))
        wait_for(lambda: len(heard("Bob")) > 20, every=0.005)
        server.kill()
        server.start()
        assert [client.wait(60) for client in clients] == [0, 0]
    finally:
        for client in clients:
            client.kill()
    assert heard("Ann")[1:] == heard("Bob")
    assert " wins, 121 to " in heard("Bob")[-1]


class ChatHost:
    """examples/chat_host.py, in an empty folder, with its chat in a file."""

    def __init__(self, url, key, folder, **variables):
        self._chat = folder / "chat"
        its_input, keys = os.pipe()
        self._keys = os.fdopen(keys, "wb", buffering=0)
        self._process = Forked(
            ClientScript((ROOT / "examples" / "chat_host.py", url)),
            cwd=folder,
            env=environment(MUGGINS_KEY=key, **variables),
            log=self._chat,
            files={0: its_input, 2: 2},
        )
        os.close(its_input)

    def say(self, line):
        self._keys.write(line.encode(errors="surrogateescape") + b"\n")

    @property
    def posted(self):
        return self._chat.read_bytes().decode(errors="replace")

    def wait_for(self, pattern):
        """The groups of the first whole line that matches."""
        return wait_for(lambda: re.search(f"^{pattern}\n", self.posted, re.MULTILINE), 60).groups()

    def discard(self, name):
        first, second = self.wait_for(rf"@{name} Your turn to !discard in #pub: (..) (..) .*")
        self.say(f"#pub {name.upper()}: !Discard {first.lower()}, {second}")
        self.wait_for(f"#pub {name} discards.*")
        return first, second

    def kill(self):
        if self._process.poll() is None:
            self._process.kill()
        self._process.wait()
        self._keys.close()


@pytest.fixture(scope="module")
def chat_api(tmp_path_factory):
    yield (server := Server(tmp_path_factory.mktemp("chat"), webhook_hosts="127.0.0.1")).api
    server.kill()


@pytest.fixture
def app_key(chat_api):
    return chat_api.post("/v1/players", {"name": unique("Chat"), "kind": "app"})["key"]


@pytest.fixture
def start_host(chat_api, app_key, tmp_path_factory):
    """Kills the host that is running, if one is, and starts another."""
    running = []

    def start(**variables):
        while running:
            running.pop().kill()
        folder = tmp_path_factory.mktemp("chat")
        running.append(ChatHost(chat_api.url, app_key, folder, **variables))
        return running[0]

    yield start
    for host in running:
        host.kill()


def test_the_chat_host_is_under_100_lines():
    assert len((ROOT / "examples" / "chat_host.py").read_text("utf-8").splitlines()) < 100


def test_the_chat_host_tells_every_count_and_card_of_a_game(chat_api, app_key, start_host):
    api, host = chat_api, start_host()
    host.say("#pub Ann: !crib @Bob")
    thrown = host.discard("Ann")
    assert not any(re.search(rf"^#.*\b{card}\b", host.posted, re.MULTILINE) for card in thrown)
    [game] = api.get("/v1/me/games", token=app_key)["items"]
    path = f"/v1/games/{game['id']}"
    while not game["result"]:
        seat = game["waiting_on"][0]
        you = api.send("GET", path, token=app_key, headers={"X-Seat": str(seat)}).json()["you"]
        cards = " ".join(you["playable"][:1] or you["hand"][:2])
        host.say(f"#pub {game['seats'][seat]['name']}: !{game['phase']} {cards}")
        game = api.get(f"{path}/events", token=app_key, after=game["seq"], wait=60)["game"]

    host.wait_for("#pub 0 points, 0 won, 1 lost: .*")
    said = Counter(f"#pub {event['say']}" for event in api.get(f"{path}/events")["events"])
    wait_for(lambda: Counter(x for x in host.posted.splitlines() if x in said) == said)
    board = api.send("GET", f"{path}/board.txt").text.splitlines()
    assert (
        "".join(f"#pub {line}\n" for line in [*board, f"{api.url}{path}/board.png"]) in host.posted
    )


def test_a_killed_chat_host_reminds_only_the_late_player(chat_api, app_key, start_host):
    host = start_host()
    wait_for(lambda: chat_api.get("/v1/me", token=app_key)["webhook"])
    host.kill()
    clock = {"seconds": 3601, "remind_before": 3600}
    seats = {"name": "Ann", "ref": "U01"}, {"name": "Bob", "ref": "U02"}
    _, ann, _ = Account(chat_api, "Chat", app_key).run(*seats, tag="#pub", clock=clock)
    ann.step()

    host = start_host()
    host.wait_for("#pub Time is running out for @U02")
    host.wait_for("@U02 Your turn to !discard .*")
    assert "@U01" not in host.posted


def test_a_game_that_ends_while_the_chat_host_is_down_is_posted(chat_api, app_key, start_host):
    api, host = chat_api, start_host()
    host.say("#pub Ann: !crib Bob")
    host.discard("Ann")
    host.discard("Bob")
    assert "running out" not in host.posted
    host.kill()
    [game] = api.get("/v1/me/games", token=app_key)["items"]
    path = f"/v1/games/{game['id']}"
    api.post(f"{path}/resign", token=app_key, headers={"X-Seat": "0"})

    host = start_host()
    host.wait_for("#pub Bob wins by resignation.")
    host.wait_for(re.escape(f"#pub {api.url}{path}/board.png"))
    host.wait_for("#pub 2 points, 1 won, 0 lost: Bob")
    assert "Your turn" not in host.posted


def test_the_chat_host_posts_nothing_that_is_not_signed(chat_api, app_key, start_host):
    host = start_host()
    url = wait_for(lambda: chat_api.get("/v1/me", token=app_key)["webhook"])["url"]
    news = {"game_id": "none", "tag": "#pub", "said": ["Forged."], "waiting_on": []}
    answer = httpx.post(url, json={"type": "game.changed", "data": news}, trust_env=False)
    assert (answer.status_code, host.posted) == (401, "")


def test_the_chat_host_refuses_bad_commands_and_keeps_names_as_text(start_host):
    host = start_host()
    host.say("#pub Ann: good evening")
    host.say("#pub Ann: !crib ann")
    host.wait_for("@Ann .*another seat has this name.*")
    host.say("#pub \x1b[2J{0}\u202e\udcff: !crib Bob\r@Cy")
    host.wait_for("@Bob @Cy Your turn .*")
    host.say("#pub Dee: !resign")
    host.wait_for("@Dee One game at a time.*")
    host.say("#pub Bob @Cy: !discard 1x\u2028@Eli")
    host.wait_for("@Bob @Cy .*1x.*")
    assert "@[2J{0} \ufffd Your turn" in host.posted
    assert not re.search("[\x1b\r\u202e\u2028]|^@Eli|good evening", host.posted, re.MULTILINE)
