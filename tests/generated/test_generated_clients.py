"""Clients generated from the committed spec, type-checked, and put through a game."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from muggins_service.live.schemas import StreamQuery
from tests.support.processes import ROOT, environment
from tests.support.programs import need
from tests.support.spec import OPERATIONS, SPEC

HERE = Path(__file__).parent
SPEC_PATH = ROOT / "openapi" / "openapi.json"
PYTHON_TOOLS = Path(sys.prefix) / "generator" / "bin"
NODE_TOOLS = ROOT / "node_modules" / ".bin"
OPERATION_IDS = {operation["operationId"] for _, _, operation in OPERATIONS}


def tool(folder, name):
    if not (folder / name).exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{name} is not installed; run: make generators")
    return folder / name


def run(folder, *command, **variables):
    """What the command printed. Generators warn on stderr, so that must be empty."""
    done = subprocess.run(
        command, cwd=folder, env=environment(**variables), capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    return done.stdout


def check_played_a_game(api, printed):
    game_id, *rest = printed.split()
    result = api.get(f"/v1/games/{game_id}/result")
    assert result["reason"] == "target"
    assert rest == [*map(str, result["scores"]), "game_finished", "<svg"]


def test_a_generated_python_client_is_whole_and_well_typed_and_plays_a_game(api, tmp_path):
    run(
        tmp_path,
        *(tool(PYTHON_TOOLS, "openapi-python-client"), "generate", "--fail-on-warning"),
        *("--path", SPEC_PATH, "--config", ROOT / "openapi" / "python-client.yaml"),
        *("--meta", "none", "--output-path", "muggins_api"),
        PATH=str(PYTHON_TOOLS),  # Where it finds ruff.
    )
    assert {path.stem for path in tmp_path.glob("muggins_api/api/*/[!_]*.py")} == OPERATION_IDS

    shutil.copy(HERE / "play.py", tmp_path)
    python = PYTHON_TOOLS / "python"
    mypy = (sys.executable, "-m", "mypy", "--config-file", HERE / "mypy.ini")
    run(tmp_path, *mypy, "--python-executable", python, "muggins_api", "play.py")
    check_played_a_game(api, run(tmp_path, python, "play.py", api.url))


def test_a_generated_typescript_client_is_whole_and_well_typed_and_plays_a_game(api, tmp_path):
    node = need("node")
    printed = run(tmp_path, tool(NODE_TOOLS, "openapi-typescript"), SPEC_PATH, "-o", "muggins.d.ts")
    assert "⚠" not in printed
    types = (tmp_path / "muggins.d.ts").read_text("utf-8")
    assert set(re.findall(r'operations\["(\w+)"\]', types)) == {*OPERATION_IDS, "receive_webhook"}

    for path in (HERE / "play.ts", HERE / "tsconfig.json", ROOT / "package.json"):
        shutil.copy(path, tmp_path)
    (tmp_path / "node_modules").symlink_to(NODE_TOOLS.parent)
    run(tmp_path, tool(NODE_TOOLS, "tsc"))
    check_played_a_game(api, run(tmp_path, node, "play.js", api.url))


def test_a_route_with_a_header_of_its_own_keeps_its_query_in_the_spec():
    parameters = SPEC["paths"]["/v1/games/{game_id}/stream"]["get"]["parameters"]
    assert [each["name"] for each in parameters] == [*StreamQuery().fields, "Last-Event-ID"]
