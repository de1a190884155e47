"""An HTTP client light enough to keep a worker busy from one core. httpx is not."""

import asyncio
import re
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import msgspec

CONNECTIONS = 16

_LENGTH = re.compile(rb"Content-Length: (\d+)", re.IGNORECASE)


class Call(NamedTuple):
    """A POST, or with no body a GET."""

    path: str
    body: object = None
    token: str | None = None
    key: str | None = None
    headers: tuple[str, ...] = ()

    def encode(self) -> bytes:
        body = b"" if self.body is None else msgspec.json.encode(self.body)
        lines = [f"{'POST' if body else 'GET'} {self.path} HTTP/1.1", "Host: bench", *self.headers]
        if body:
            lines += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
        if self.token:
            lines.append(f"Authorization: Bearer {self.token}")
        if self.key:
            lines.append(f"Idempotency-Key: {self.key}")
        return "\r\n".join([*lines, "", ""]).encode() + body


class Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def to(cls, port: int, source: str | None = None) -> Self:
        """`source` is the loopback address to call from."""
        local = (source, 0) if source else None
        return cls(*await asyncio.open_connection("127.0.0.1", port, local_addr=local))

    async def begin(self, call: Call) -> bytes:
        """Send the request and read the head of its answer, which must be a success."""
        self.writer.write(call.encode())
        head = await self.reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{call.path}: {head + await self.reader.read(500)!r}")
        return head

    async def call(self, call: Call) -> Any:
        return msgspec.json.decode(await self.fetch(call))

    async def fetch(self, call: Call) -> bytes:
        length = _LENGTH.search(await self.begin(call))
        return await self.reader.readexactly(int(length[1])) if length else b""

    async def call_and_discard(self, request: bytes) -> None:
        """Whatever the answer is."""
        self.writer.write(request)
        length = _LENGTH.search(await self.reader.readuntil(b"\r\n\r\n"))
        left = int(length[1]) if length else 0
        while left:
            left -= len(await self.reader.readexactly(min(left, 2**16)))

    async def next_chunk(self) -> bytes:
        size = int(await self.reader.readline(), 16)
        return await self.reader.readexactly(size + 2)


class Client:
    """Keep-alive connections, each with one request at a time."""

    def __init__(self, connections: list[Connection]) -> None:
        self.connections = connections

    @classmethod
    async def to(cls, port: int, connections: int) -> Self:
        return cls([await Connection.to(port) for _ in range(connections)])

    async def call_all(self, calls: Iterable[Call], at_once: int = CONNECTIONS) -> list[Any]:
        answers: dict[int, Any] = {}
        waiting = enumerate(calls)

        async def work(connection: Connection) -> None:
            for index, call in waiting:
                answers[index] = await connection.call(call)

        await asyncio.gather(*map(work, self.connections[:at_once]))
        return [answers[index] for index in range(len(answers))]

    def close(self) -> None:
        for connection in self.connections:
            connection.writer.close()
