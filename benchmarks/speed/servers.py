"""The processes under measurement, and what they have used. Linux only."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

import psutil
import redis

from muggins_service.database.engines import sqlite_url
from muggins_service.server.ports import reserved_port

from .wire import CONNECTIONS, Client

MUGGINS = str(Path(sys.executable).with_name("muggins"))
DIALECTS = ("SQLite", "PostgreSQL")
_START_SECONDS = 60


class Storage(NamedTuple):
    url: str
    # The server's, if there is one.
    pid: int | None


@contextmanager
def new_database(dialect: str) -> Iterator[Storage]:
    if dialect == "SQLite":
        with tempfile.TemporaryDirectory() as folder:
            yield Storage(sqlite_url(Path(folder)), None)
        return
    # By name, since the tests have no types to check.
    server = import_module("tests.support.databases").PostgresServer()
    try:
        yield Storage(server.new_database(), server.process.pid)
    finally:
        server.remove()


def cpu_seconds(root: psutil.Process) -> float:
    """Of all its threads and descendants, including those that have ended."""
    seconds = 0.0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess, OSError):
            times = process.cpu_times()
            seconds += times.children_user + times.children_system
            seconds += time.clock_gettime(_cpu_clock(process.pid))
    return seconds


def _cpu_clock(pid: int) -> int:
    """What Linux's clock_getcpuclockid gives. It counts nanoseconds, where /proc counts ticks."""
    return ~pid << 3 | 2


class Server:
    def __init__(
        self, process: psutil.Process, port: int, folder: Path, database: Storage | None = None
    ) -> None:
        self.port, self.folder = port, folder
        self._roots = [
            process,
            *([psutil.Process(database.pid)] if database and database.pid else []),
        ]
        self.worker, *_ = [
            each for each in process.children() if each.cmdline() == process.cmdline()
        ]

    @property
    def redis(self) -> redis.Redis:
        return redis.Redis(unix_socket_path=str(self.folder / "private/redis.sock"))

    def cpu_seconds(self) -> float:
        """Of the service, its Redis and its database."""
        return sum(map(cpu_seconds, self._roots))

    async def cpu_for(self, work: Awaitable[object]) -> float:
        before = self.cpu_seconds()
        await work
        return self.cpu_seconds() - before

    async def cpu_until_idle(self) -> float:
        """That of the jobs which some requests have left behind."""
        spent = 0.0
        while (more := await self.cpu_for(asyncio.sleep(0.02))) > 0.005:
            spent += more
        return spent + more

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
    workers: int | None = 1, checkout: Path | None = None, **variables: str
) -> Iterator[tuple[psutil.Process, int, Path]]:
    """`muggins serve` as it comes, with its own Redis, but with no rate limits.

    Its code is that of `checkout`, if that is given. `variables` go in its environment.
    """
    with tempfile.TemporaryDirectory() as empty, reserved_port() as port:
        folder = Path(empty)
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
    checkout: Path | None = None, database: Storage | None = None, **variables: str
) -> Iterator[Server]:
    variables |= {"MUGGINS_DATABASE_URL": database.url} if database else {}
    with muggins(1, checkout, **variables) as started:
        yield Server(*started, database)


@contextmanager
def workers_on(database: Storage, workers: int) -> Iterator[Server]:
    with muggins(workers, None, MUGGINS_DATABASE_URL=database.url) as started:
        yield Server(*started, database)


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
