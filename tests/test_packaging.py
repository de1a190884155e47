import json
import re
import subprocess
import sys
import zipfile
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest

from tests.support.api import play_until
from tests.support.processes import ROOT, environment
from tests.support.programs import need
from tests.support.spec import SPEC

pytestmark = pytest.mark.packaging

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


def test_the_client_and_the_engine_can_be_installed_without_the_service(wheel, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path)
    for requirements in (["--no-deps", wheel], ["httpx", "msgspec"]):
        run(tmp_path / "bin" / "pip", "install", "--no-compile", *requirements, cwd=tmp_path)
    run(tmp_path / "bin" / "python", "-I", "-c", "import muggins_client, muggins_engine")


def read_compose(**variables):
    command = (need("docker-compose"), "config", "--format", "json")
    return json.loads(run(*command, cwd=ROOT, env=environment(**variables)))


@pytest.fixture(scope="module")
def compose():
    return read_compose()


def test_the_compose_file_can_be_put_behind_another_proxy():
    behind = read_compose(MUGGINS_PUBLISH="127.0.0.1:8000", MUGGINS_TRUSTED_PROXIES="172.29.121.1")
    proxy, api = (behind["services"][name] for name in ("proxy", "api"))
    assert [port["host_ip"] for port in proxy["ports"]] == ["127.0.0.1"]
    assert api["environment"]["MUGGINS_TRUSTED_PROXIES"] == "172.29.121.2,172.29.121.1"


def test_the_compose_file_scales_the_api_behind_a_proxy_that_it_trusts(compose):
    services = compose["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert services["api"]["deploy"]["replicas"] > 1
    (network,) = compose["networks"]["default"]["ipam"]["config"]
    proxy = services["proxy"]["networks"]["default"]["ipv4_address"]
    assert services["api"]["environment"]["MUGGINS_TRUSTED_PROXIES"] == f"{proxy},"
    assert ip_address(proxy) in ip_network(network["subnet"])
    assert ip_address(proxy) not in ip_network(network["ip_range"])
    (mounted,) = services["proxy"]["volumes"]
    assert Path(mounted["source"]).samefile(ROOT / "deploy" / "nginx.conf")


def test_the_compose_file_keeps_redis_on_a_volume(compose):
    redis = compose["services"]["redis"]
    assert "--appendonly yes" in " ".join(redis["command"])
    assert [(each["type"], each["target"]) for each in redis["volumes"]] == [("volume", "/data")]
    assert "ports" not in redis
