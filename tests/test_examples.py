"""The README's game and the guides' examples, run as they are printed."""

import json
import subprocess
import sys

from tests.support.processes import ROOT, wait_for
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


def test_the_correspondence_example_plays_a_game_into_the_records(api):
    printed = run_section("docs/clients.md", "A correspondence client", api.url)
    (against,) = json.loads(printed.splitlines()[-1])
    assert (against["bot"], against["wins"] + against["losses"]) == ("novice", 1)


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
