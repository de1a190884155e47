import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.api import play_until
from tests.support.processes import ROOT
from tests.support.programs import need
from tests.support.spec import SPEC

pytestmark = [pytest.mark.packaging, pytest.mark.timeout(400)]

DOCKERFILE = (ROOT / "Dockerfile").read_text()


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(folder, requirement):
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin" / "pip", "install", "--no-compile", requirement, cwd=folder)
    return folder / "bin"


def check_serves_a_game(server):
    players = server.api.create("Ann", {"bot": "novice"}, rules="classic")
    assert play_until(players)["result"]["reason"] == "target"
    assert server.api.get("/openapi.json") == SPEC
    assert server.api.send("GET", "/docs").status_code == 200


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_installs_only_packages_with_the_projects_name(wheel):
    tops = {name.partition("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert all(top.startswith("muggins") for top in tops), tops


def test_the_wheel_serves_a_game_under_the_images_commands(wheel, tmp_path, start_server):
    programs = install(tmp_path, wheel)
    health_check, command = map(json.loads, re.findall(r"CMD (\[.*\])", DOCKERFILE))
    # As in the image, no Redis is on PATH.
    server = start_server(command=command, path=programs)
    check_serves_a_game(server)
    assert subprocess.run(health_check, env=server.environment).returncode == 0
    server.stop()
    assert subprocess.run(health_check, env=server.environment, capture_output=True).returncode


def test_an_install_from_git_serves_a_game(tmp_path, start_server):
    need("git")
    programs = install(tmp_path, f"git+file://{ROOT}")
    check_serves_a_game(start_server(command=[programs / "muggins", "serve"]))


@pytest.fixture(scope="module")
def compose():
    return json.loads(run(need("docker-compose"), "config", "--format", "json", cwd=ROOT))


def test_the_compose_file_scales_the_api_behind_a_proxy_that_it_trusts(compose):
    services = compose["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert services["api"]["deploy"]["replicas"] > 1
    (network,) = compose["networks"]["default"]["ipam"]["config"]
    assert services["api"]["environment"]["MUGGINS_TRUSTED_PROXIES"] == network["subnet"]
    (mounted,) = services["proxy"]["volumes"]
    assert Path(mounted["source"]).samefile(ROOT / "deploy" / "nginx.conf")


def test_the_compose_file_keeps_redis_on_a_volume(compose):
    redis = compose["services"]["redis"]
    assert "--appendonly yes" in " ".join(redis["command"])
    assert [(each["type"], each["target"]) for each in redis["volumes"]] == [("volume", "/data")]
    assert "ports" not in redis
