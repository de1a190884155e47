"""The file of `muggins export`. Redis and Valkey can't read each other's dumps, so it has values.

It is the signature, a byte of version, the SHA-256 of the rest, and a gzip stream of frames. A
frame is four bytes of length and then MessagePack: first a Manifest, then each Entry.
"""

import gzip
import hashlib
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from io import BufferedReader
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import DecodeError, Meta, msgpack

from ..model.times import now
from . import keys
from .codec import FORMAT

SIGNATURE = b"muggins export\n"
VERSION = 1
_DIGEST_AT = len(SIGNATURE) + 1
_BODY_AT = _DIGEST_AT + hashlib.sha256().digest_size
_LARGEST_FRAME = 64 * 2**20


class TransferError(Exception):
    """An export or import can't be done. The message is one line, for the operator."""


class Manifest(NamedTuple):
    stored_format: int
    exported_at: int


class Entry(NamedTuple):
    """A key, or a part of a large one, whose other parts come next."""

    key: Annotated[str, Meta(pattern=f"^{keys.PREFIX}")]
    kind: Literal["string", "list", "hash", "zset"]
    expires_at: int | None
    # As SET, RPUSH, HSET or ZADD takes them.
    items: Annotated[list[bytes], Meta(min_length=1)]


_MANIFEST, _ENTRY = msgpack.Decoder(Manifest), msgpack.Decoder(Entry)


def write_archive(path: Path, entries: Iterable[Entry]) -> None:
    """The file appears whole or not at all, and only its owner may read it."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".muggins-", suffix=".part")
    partial = Path(name)
    try:
        with os.fdopen(descriptor, "w+b") as file:
            file.write((SIGNATURE + bytes([VERSION])).ljust(_BODY_AT))
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as body:
                body.write(_frame(Manifest(FORMAT, now())))
                for entry in entries:
                    body.write(_frame(entry))
            file.seek(_BODY_AT)
            digest = hashlib.file_digest(file, "sha256").digest()
            file.seek(_DIGEST_AT)
            file.write(digest)
            file.flush()
            os.fsync(descriptor)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _frame(value: Manifest | Entry) -> bytes:
    encoded = msgpack.encode(value)
    return len(encoded).to_bytes(4) + encoded


class Archive:
    """A file that has been read to its end and found sound."""

    def __init__(self, file: BufferedReader) -> None:
        self._file = file
        head = file.read(_BODY_AT)
        if not head.startswith(SIGNATURE):
            raise TransferError(f"{file.name} is not a file that `muggins export` wrote")
        if len(head) < _BODY_AT:
            raise self._damaged()
        if (version := head[len(SIGNATURE)]) > VERSION:
            raise self._newer(f"file version {version}, and this one reads {VERSION}")
        if version < 1 or hashlib.file_digest(file, "sha256").digest() != head[_DIGEST_AT:]:
            raise self._damaged()
        for _ in self.entries():
            pass

    def entries(self) -> Iterator[Entry]:
        self._file.seek(_BODY_AT)
        try:
            with gzip.GzipFile(fileobj=self._file, mode="rb") as body:
                frames = self._frames(body)
                found = _MANIFEST.decode(next(frames, b"")).stored_format
                if found > FORMAT:
                    raise self._newer(f"stored format {found}, and this one reads {FORMAT}")
                for entry in map(_ENTRY.decode, frames):
                    if not _is_whole(entry):
                        raise self._damaged()
                    yield entry
        except (DecodeError, UnicodeError, EOFError, gzip.BadGzipFile, zlib.error):
            raise self._damaged() from None

    def _frames(self, body: gzip.GzipFile) -> Iterator[bytes]:
        while length := body.read(4):
            if int.from_bytes(length) > _LARGEST_FRAME:
                raise self._damaged()
            yield body.read(int.from_bytes(length))

    def _damaged(self) -> TransferError:
        return TransferError(f"{self._file.name} is damaged or cut short; copy or export it again")

    def _newer(self, how: str) -> TransferError:
        return TransferError(f"{self._file.name} is from a newer Muggins ({how}); upgrade Muggins")


def _is_whole(entry: Entry) -> bool:
    if entry.kind == "string":
        return len(entry.items) == 1
    return entry.kind == "list" or len(entry.items) % 2 == 0
