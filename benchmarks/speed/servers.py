"""The processes under measurement, and what they have used. Linux only."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
import redis

from muggins_service.server.ports import reserved_port

from .wire import CONNECTIONS, Client

MUGGINS = str(Path(sys.executable).with_name("muggins"))
_START_SECONDS = 30


class Server:
    def __init__(self, process: psutil.Process, port: int, folder: Path) -> None:
        self.port, self._folder = port, folder
        self._family = [process, *process.children(recursive=True)]
        (self.worker,) = [
            each for each in process.children() if each.cmdline() == process.cmdline()
        ]

    @property
    def redis(self) -> redis.Redis:
        return redis.Redis(unix_socket_path=str(self._folder / "private/redis.sock"))

    def cpu_seconds(self) -> float:
        """Of every thread of the service and its Redis, and of the rewrites that Redis forked."""
        seconds = 0.0
        for process in self._family:
            for thread in Path(f"/proc/{process.pid}/task").iterdir():
                seconds += int((thread / "schedstat").read_text().split()[0]) / 1e9
            times = process.cpu_times()
            seconds += times.children_user + times.children_system
        return seconds

    async def cpu_for(self, work: Awaitable[object]) -> float:
        before = self.cpu_seconds()
        await work
        return self.cpu_seconds() - before

    @asynccontextmanager
    async def client(self, connections: int = CONNECTIONS) -> AsyncIterator[Client]:
        client = await Client.to(self.port, connections)
        try:
            yield client
        finally:
            client.close()
            await asyncio.sleep(0)


@contextmanager
def muggins(
    workers: int | None = 1,
    checkout: Path | None = None,
    folder: Path | None = None,
    **variables: str,
) -> Iterator[tuple[psutil.Process, int, Path]]:
    """`muggins serve` as it comes, with its own Redis, but with no rate limits.

    Its code is that of `checkout`, and its data that of `folder`, if they are given. `variables`
    go in its environment.
    """
    with tempfile.TemporaryDirectory() as empty, reserved_port() as port:
        folder = folder or Path(empty)
        command = [MUGGINS, "serve", "--port", str(port), "--data-dir", str(folder)]
        command += ["--workers", str(workers)] if workers else []
        with _running(
            command, port, **variables, **(code_of(checkout) if checkout else {})
        ) as process:
            yield process, port, folder


def code_of(checkout: Path) -> dict[str, str]:
    folders = [str(package.parent) for package in checkout.resolve().glob("*/muggins_*")]
    if not folders:
        raise SystemExit(f"{checkout} is not a checkout of Muggins")
    return {"PYTHONPATH": os.pathsep.join(folders)}


@contextmanager
def service(
    checkout: Path | None = None, folder: Path | None = None, **variables: str
) -> Iterator[Server]:
    with muggins(1, checkout, folder, **variables) as started:
        yield Server(*started)


@contextmanager
def bare_flask() -> Iterator[Server]:
    command = [sys.executable, "-m", "gunicorn", "--worker-class", "gevent", "--keep-alive", "3600"]
    command += ["--no-control-socket", f"{__package__}.bare:app"]
    with (
        reserved_port() as port,
        _running([*command, "--bind", f"127.0.0.1:{port}"], port) as process,
    ):
        yield Server(process, port, Path())


@contextmanager
def _running(command: list[str], port: int, **variables: str) -> Iterator[psutil.Process]:
    environment = {name: text for name, text in os.environ.items() if "MUGGINS_" not in name}
    environment |= {"MUGGINS_RATE_LIMITS": "off", **variables}
    # The log goes to a file, so that writing it is paid for.
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            if not _becomes_ready(process, port):
                log.seek(0)
                raise SystemExit(f"{command[0]} did not start:\n{log.read().decode()}")
            yield psutil.Process(process.pid)
        finally:
            process.terminate()
            process.wait()


def _becomes_ready(process: subprocess.Popen[bytes], port: int) -> bool:
    direct, give_up = build_opener(ProxyHandler({})), time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < give_up:
        with suppress(OSError), direct.open(f"http://127.0.0.1:{port}/readyz", None, 10):
            return True
        time.sleep(0.01)
    return False
