"""Clients generated from the committed spec, type-checked, and put through a game."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from muggins_service.live.schemas import StreamQuery
from tests.generated.later_release import later_release
from tests.support.api import unique
from tests.support.processes import ROOT, environment
from tests.support.programs import code_blocks, need
from tests.support.spec import OPERATIONS, SPEC

HERE = Path(__file__).parent
SPEC_PATH = ROOT / "openapi" / "openapi.json"
PYTHON_TOOLS = Path(sys.prefix) / "generator" / "bin"
NODE_TOOLS = ROOT / "node_modules" / ".bin"
OPERATION_IDS = {operation["operationId"] for _, _, operation in OPERATIONS}

pytestmark = pytest.mark.extended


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


def compile_typescript(folder):
    for path in (HERE / "tsconfig.json", ROOT / "package.json"):
        shutil.copy(path, folder)
    (folder / "node_modules").symlink_to(NODE_TOOLS.parent)
    run(folder, tool(NODE_TOOLS, "tsc"))


def test_a_generated_typescript_client_is_whole_and_well_typed_and_plays_a_game(api, tmp_path):
    node = need("node")
    printed = run(tmp_path, tool(NODE_TOOLS, "openapi-typescript"), SPEC_PATH, "-o", "muggins.d.ts")
    assert "⚠" not in printed
    types = (tmp_path / "muggins.d.ts").read_text("utf-8")
    assert set(re.findall(r'operations\["(\w+)"\]', types)) == {*OPERATION_IDS, "receive_webhook"}

    shutil.copy(HERE / "play.ts", tmp_path)
    compile_typescript(tmp_path)
    check_played_a_game(api, run(tmp_path, node, "play.js", api.url))


def test_the_guides_rated_game_against_a_stranger_is_short_well_typed_and_played(api, tmp_path):
    node = need("node")
    [source] = code_blocks("docs/guides/front-end.md", "ts")
    assert len(source.splitlines()) <= 25
    (tmp_path / "play.ts").write_text(source.replace("http://127.0.0.1:8000", api.url), "utf-8")
    run(tmp_path, tool(NODE_TOOLS, "openapi-typescript"), SPEC_PATH, "-o", "muggins.d.ts")
    compile_typescript(tmp_path)
    names = unique("Ann"), unique("Bob")
    with ThreadPoolExecutor() as threads:
        anns, bobs = threads.map(lambda name: run(tmp_path, node, "play.js", name), names)
    assert anns == bobs
    assert " wins, 121 to " in anns.splitlines()[-1]
    for name in names:
        assert api.get("/v1/players", name=name)["items"][0]["rating"]["games"] == 1


def run_openapi_generator(folder, language):
    """By the guide's own commands."""
    need("bash", "java", "jq")
    tool(PYTHON_TOOLS, "openapi-generator-cli")
    [script] = (
        each for each in code_blocks("docs/guides/front-end.md", "sh") if f"-g {language}" in each
    )
    (folder / "openapi").symlink_to(SPEC_PATH.parent)
    path = f"{PYTHON_TOOLS}{os.pathsep}{os.environ['PATH']}"
    # A short run is over sooner without the optimising compiler.
    run(folder, "bash", "-ec", script, PATH=path, JAVA_OPTS="-XX:TieredStopAtLevel=1")


def test_a_generated_go_client_plays_on_an_open_service_and_on_a_closed_later_one(
    api, start_server, shared_redis, tmp_path
):
    go = need("go")
    run_openapi_generator(tmp_path, "go")
    module = tmp_path / "muggins"
    source = "".join(path.read_text("utf-8") for path in module.glob("api_*.go"))
    functions = set(re.findall(r"APIService\) (\w+)\(ctx ", source))
    assert functions >= {name.title().replace("_", "") for name in OPERATION_IDS}

    (module / "play").mkdir()
    shutil.copy(HERE / "play.go", module / "play")
    (module / "go.mod").write_text("module muggins\n\ngo 1.23\n")
    offline = {"GOPROXY": "off", "GOTOOLCHAIN": "local", "CGO_ENABLED": "0"}
    play = tmp_path / "play"
    unoptimised = ("-gcflags=all=-N -l -dwarf=false", "-ldflags=-w")
    run(module, go, "build", *unoptimised, "-buildvcs=false", "-o", play, "./play", **offline)
    check_played_a_game(api, run(tmp_path, play, api.url))

    key = "the-operators-own-key"
    closed = start_server(redis_url=shared_redis.url, api_keys=key, require_api_key="on")
    with later_release(closed.api) as url:
        played, unknown = run(tmp_path, play, url, MUGGINS_API_KEY=key).splitlines()
    check_played_a_game(api, played)
    assert unknown == "Unknown field: added_later"


def test_a_generated_kotlin_client_has_plain_numbers_and_plain_classes(tmp_path):
    """It is only read: building it takes Gradle and libraries from the network."""
    run_openapi_generator(tmp_path, "kotlin")
    models = {
        path.stem: path.read_text("utf-8")
        for path in tmp_path.glob("muggins/src/main/**/models/*.kt")
    }
    schemas = SPEC["components"]["schemas"]
    assert set(models) == {name for name in schemas if schemas[name]["properties"]}
    assert "val target: kotlin.Int?" in models["RulesRequest"]
    for name, source in models.items():
        # Moshi writes an enum as its name, so a number would go out as a string.
        assert not re.search(r"enum class \w+\(val value: (?!kotlin\.String)", source), name
        assert "HashMap" not in source, name


def test_a_route_with_a_header_of_its_own_keeps_its_query_in_the_spec():
    parameters = SPEC["paths"]["/v1/games/{game_id}/stream"]["get"]["parameters"]
    headers = ["Last-Event-ID", "X-Seat"]
    assert [each["name"] for each in parameters] == [*StreamQuery().fields, *headers]
