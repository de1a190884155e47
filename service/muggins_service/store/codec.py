"""Stored values: one byte of format version, then MessagePack."""

from typing import Any, Generic, TypeVar

from msgspec import msgpack

FORMAT = 1
_FORMAT_BYTE = bytes([FORMAT])
_encoder = msgpack.Encoder()

T = TypeVar("T")


class UnknownFormat(Exception):
    """A value was written by a newer Muggins."""


class Codec(Generic[T]):
    def __init__(self, type_: Any) -> None:
        self._decoder = msgpack.Decoder(type_)

    def decode(self, stored: bytes) -> T:
        if stored[0] != FORMAT:
            raise UnknownFormat(
                f"a stored value has format {stored[0]}, and this version reads {FORMAT}: "
                "upgrade Muggins"
            )
        value: T = self._decoder.decode(memoryview(stored)[1:])
        return value


def encode(value: object) -> bytes:
    return _FORMAT_BYTE + _encoder.encode(value)
