"""Each guide's commands are pasted into one shell, and must print what the guide shows."""

import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.processes import FRESH, MUGGINS, ROOT, Server, environment, wait_for
from tests.support.programs import need
from tests.support.receiver import Receiver
from tests.test_examples import ChatHost

_STEP = re.compile(r"^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```$)?", re.MULTILINE | re.DOTALL)
_END_OF_STEP = "-- end of step --\n"
_WEBHOOK_URL = "http://127.0.0.1:9000"
_PATH = f"{Path(MUGGINS).parent}:{os.environ['PATH']}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """As `make run` starts it. The guides share it, as they would for one reader."""
    folder = tmp_path_factory.mktemp("guides")
    server = Server(folder, command=FRESH, rate_limits="on", webhook_hosts="127.0.0.1")
    yield server
    server.kill()


def follow(guide, server, folder, webhook_url=_WEBHOOK_URL, edit=("", "")):
    text = (ROOT / "docs" / "guides" / guide).read_text("utf-8")
    text = text.replace("http://127.0.0.1:8000", server.url).replace(_WEBHOOK_URL, webhook_url)
    # tests/generated runs that section.
    steps = _STEP.findall(text.partition("## Generated clients")[0])
    script = "".join(f"{commands}echo {_END_OF_STEP}" for commands, _ in steps).replace(*edit)
    # Not a pipe, which a stream's curl would hold open after the shell has gone.
    with (folder / "printed").open("w") as output:
        shell = subprocess.run(
            [need("bash", "curl", "jq", "openssl", "python3"), "-euo", "pipefail", "-c", script],
            cwd=ROOT,
            env=environment(
                TZ="IST-5:30", PATH=_PATH, HOME=str(folder), XDG_CONFIG_HOME=str(folder)
            ),
            stdout=output,
            stderr=output,
        )
    printed = (folder / "printed").read_text("utf-8")
    assert shell.returncode == 0, printed
    assert steps
    for (commands, shown), got in zip(steps, printed.split(_END_OF_STEP)[:-1], strict=True):
        pattern = re.escape(shown).replace("…", ".*")
        assert re.fullmatch(pattern, got), f"{commands}\nprinted\n{got}\ninstead of\n{shown}"


@pytest.mark.parametrize("guide", ["front-end.md", "club.md", "evening.md", "bot-online.md"])
def test_a_guide_prints_what_it_shows(guide, server, tmp_path):
    follow(guide, server, tmp_path)


def test_the_chat_guide_prints_what_it_shows_and_its_webhook_hears_of_the_end(server, tmp_path):
    def ends():
        return (x for x in receiver.deliveries if json.loads(x.body)["type"] == "game.finished")

    def hear_the_end():
        try:
            return wait_for(lambda: next(ends(), None), seconds=60)
        finally:
            (tmp_path / "heard").touch()

    # Replacing the key removes the webhook, and a script gets there sooner than any reader.
    wait = "ONCE=", "until [ -e ~/heard ]; do sleep 0.1; done; ONCE="
    with Receiver() as receiver, ThreadPoolExecutor() as threads:
        hearing = threads.submit(hear_the_end)
        follow("chat.md", server, tmp_path, receiver.url, wait)
    end = hearing.result()
    assert (end.data["tag"], end.data["said"]) == ("#pub", ["Ann wins by resignation."])


def test_the_chat_guides_host_keeps_a_record_across_a_change_of_name(server, tmp_path):
    key = server.api.post("/v1/players", {"name": "Chat host", "kind": "app"})["key"]
    host = ChatHost(server.url, key, tmp_path)
    try:
        host.say("#pub Ann <U01>: !crib Bob <U02>")
        for name, ref in (("Annie", "U01"), ("Bob", "U02")):
            (cards,) = host.wait_for(f"@{ref} Your turn to !discard in #pub: (.. ..) .*")
            host.say(f"#pub {name} <{ref}>: !discard {cards}")
        host.say("#pub Bob <U02>: !resign")
        host.wait_for("#pub . points, 1 won, 0 lost: Ann")
    finally:
        host.kill()
    assert server.api.get("/v1/records", token=key, ref="U01", club="#pub")["wins"] == 1
