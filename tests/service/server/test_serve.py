"""`muggins serve`: starting, refusing to start, and its built-in Redis."""

import signal
import socket
import stat
import subprocess

import pytest

from muggins_service.transfer.store import IMPORTING
from tests.support.api import play_until
from tests.support.processes import MUGGINS, environment, free_port, wait_for
from tests.support.programs import need


def refusal(*flags, **variables):
    """The one line with which the command declines to start."""
    command = [MUGGINS, "serve", "--port", "0", *map(str, flags)]
    ended = subprocess.run(
        command, env=environment(**variables), capture_output=True, text=True, timeout=30
    )
    assert (ended.returncode, ended.stdout) == (1, "")
    (line,) = ended.stderr.splitlines()
    return line


def redis_of(server):
    family = server.process.children(recursive=True)
    return next((each for each in family if each.name().endswith("-server")), None)


@pytest.fixture(params=["redis", "valkey"])
def builtin(request, start_server, tmp_path):
    """A service on its own store: the system's Redis, or with an empty PATH the bundled Valkey."""
    if request.param == "redis":
        need("redis-server")
    server = start_server(path=tmp_path if request.param == "valkey" else None)
    assert redis_of(server).name() == f"{request.param}-server"
    return server


def test_it_says_where_it_listens_and_where_the_docs_are(shared_server):
    assert shared_server.log.splitlines()[:2] == [
        f"Muggins is listening on {shared_server.url}",
        f"The API's docs are at {shared_server.url}/docs",
    ]


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_game_goes_on_after_a_restart(builtin, ending):
    players = builtin.api.create("Ann", "Bob", rules="classic", setup={"scores": [40, 40]})
    play_until(players, lambda view: view["count"] > 0)
    before = [(player.view(), player.events()) for player in players]
    getattr(builtin, ending)()
    builtin.start()
    players = [player.through(builtin.api) for player in players]
    assert [(player.view(), player.events()) for player in players] == before
    assert play_until(players)["result"]["reason"] == "target"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_the_built_in_redis_never_outlives_the_service(start_server, how):
    server = start_server()
    redis = redis_of(server)
    status = server.stop(how)
    assert status == (-how if how == signal.SIGKILL else 0)
    assert not redis.is_running() or redis.status() == "zombie"
    assert "traceback" not in server.log.lower()


def test_the_built_in_redis_comes_back_if_it_dies(start_server):
    server = start_server()
    (ann,) = server.api.create("Ann", {"bot": "random"})
    before = ann.view()
    redis_of(server).kill()
    wait_for(lambda: server.api.send("GET", "/readyz").is_success)
    assert ann.view() == before


def test_the_built_in_redis_is_private(start_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a b")
    server = start_server(data_dir=folder)
    assert redis_of(server).net_connections("inet") == []
    kept = [each for each in folder.rglob("*") if each.suffix in (".sock", ".aof")]
    assert kept
    assert {stat.S_IMODE(each.stat().st_mode) for each in kept} == {0o600}


def test_a_data_folder_may_be_too_deep_for_a_socket(start_server, tmp_path):
    folder = tmp_path / ("deep" * 30)
    server = start_server(data_dir=folder)
    left_by_a_kill = (folder / "temporary-socket").readlink()
    server.kill()
    server.start()
    in_use = (folder / "temporary-socket").readlink()
    assert server.api.get("/readyz") == {"status": "ok"}
    assert server.stop(signal.SIGINT) == 0
    assert (left_by_a_kill.exists(), in_use.exists()) == (False, False)


def test_two_services_never_share_a_folder(start_server, tmp_path):
    first = start_server(data_dir=tmp_path)
    assert f"another Muggins is using the data folder {tmp_path}" in refusal("--data-dir", tmp_path)
    assert first.api.get("/readyz") == {"status": "ok"}


def test_a_folder_keeps_to_the_server_that_wrote_it(start_server, tmp_path):
    need("redis-server")
    start_server(data_dir=tmp_path / "redis").kill()
    line = refusal("--data-dir", tmp_path / "redis", PATH=str(tmp_path))
    assert "was written by redis-server, which is not on PATH" in line

    start_server(data_dir=tmp_path / "valkey", path=tmp_path).kill()
    assert redis_of(start_server(data_dir=tmp_path / "valkey")).name() == "valkey-server"


def test_a_damaged_folder_is_reported_and_left_alone(start_server, tmp_path):
    server = start_server(data_dir=tmp_path)
    server.api.create("Ann", "Bob")
    server.kill()
    (log,) = tmp_path.glob("appendonlydir/*.incr.aof")
    log.write_bytes(damaged := b"nonsense\r\n" + log.read_bytes())
    assert "the built-in Redis stopped" in refusal("--data-dir", tmp_path)
    assert log.read_bytes() == damaged


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal("--port", port, "--data-dir", tmp_path)
    assert line == f"Error: port {port} is in use; choose another with --port"


def test_an_unwritable_folder_gets_one_line(tmp_path):
    # Inside a file, since permissions don't stop root.
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert f"can't use the data folder {folder}: Not a directory" in refusal("--data-dir", folder)


def test_an_unreachable_redis_gets_one_line_without_its_password():
    port = free_port()
    line = refusal("--redis-url", f"redis://:hunter2@127.0.0.1:{port}/0")
    assert f"can't use Redis at redis://127.0.0.1:{port}/0" in line
    assert "hunter2" not in line


def test_a_wrong_password_gets_one_line(start_redis):
    redis = start_redis("--requirepass", "right")
    assert "invalid username-password" in refusal("--redis-url", redis.url.replace("//", "//:x@"))


@pytest.mark.parametrize(
    ("flags", "variables", "named"),
    [
        (["--workers", "0"], {}, "--workers must be a whole number from 1 to 256"),
        ([], {"MUGGINS_KEEP_IDLE_SECONDS": "a month"}, "MUGGINS_KEEP_IDLE_SECONDS must be"),
        ([], {"MUGGINS_CORS_ORIGINS": "example.com"}, "MUGGINS_CORS_ORIGINS must list origins"),
        (["--redis-url", "127.0.0.1:6379"], {}, "the Redis URL can't be read"),
    ],
)
def test_a_bad_setting_is_named(flags, variables, named):
    assert named in refusal(*flags, **variables)


def test_a_half_imported_store_gets_one_line(start_redis):
    redis = start_redis()
    redis.client.set(IMPORTING, 1)
    assert "an import into this store never finished" in refusal("--redis-url", redis.url)


def test_it_warns_of_a_redis_that_can_lose_games(start_redis, start_server):
    redis = start_redis(
        *("--appendonly", "no", "--maxmemory", "100mb", "--maxmemory-policy", "allkeys-lru")
    )
    log = start_server(redis_url=redis.url, wait_for_replicas=1).log
    assert "fewer replicas" in log
    assert "Redis may evict games" in log
    assert "Redis keeps no append-only file" in log
