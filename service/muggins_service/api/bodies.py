"""Receiving a body, within limits of size, time and memory, and reading it as JSON."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import gevent
import msgspec
from flask import Request

from ..model.problems import Problem

MAX_BODY_BYTES = 256 * 1024
SEND_SECONDS = 10
# Large bodies on their way in at one worker. Small ones are bounded by its connections.
_MAX_LARGE_BODIES = 128
_SMALL_BYTES = 4096


def json_body(request: Request) -> object:
    promised = request.content_length
    if (promised or 0) > MAX_BODY_BYTES:
        raise _too_large()
    if not promised and "HTTP_TRANSFER_ENCODING" not in request.environ:
        return {}
    try:
        with (
            _large_bodies.room_for(promised or MAX_BODY_BYTES),
            gevent.Timeout(SEND_SECONDS, TimeoutError),
        ):
            body = request.stream.read(MAX_BODY_BYTES + 1)
    except TimeoutError:
        raise Problem("too_slow", f"Send the whole body within {SEND_SECONDS} seconds") from None
    except OSError:
        raise broke_off() from None
    if len(body) > MAX_BODY_BYTES:
        raise _too_large()
    # gunicorn hands over what came. Were that nothing, a move would be made without its `seen`.
    if len(body) < (promised or 0):
        raise broke_off()
    return _decode(body)


class _Intake:
    def __init__(self) -> None:
        self._receiving = 0

    @contextmanager
    def room_for(self, size: int) -> Iterator[None]:
        is_large = size > _SMALL_BYTES
        if is_large and self._receiving >= _MAX_LARGE_BODIES:
            raise Problem.unavailable("Too many large requests are arriving at once")
        self._receiving += is_large
        try:
            yield
        finally:
            self._receiving -= is_large


_large_bodies = _Intake()


def _too_large() -> Problem:
    return Problem("too_large", f"A body can have at most {MAX_BODY_BYTES} bytes")


def broke_off() -> Problem:
    return Problem("malformed_json", "The body broke off; send it again")


def _decode(body: bytes) -> object:
    try:
        # Besides UTF-8 this takes byte-order marks and UTF-16, as Windows tools write them.
        text = body.decode(json.detect_encoding(body)).strip()
        return msgspec.json.decode(text) if text else {}
    except UnicodeError:
        fault = "it is not UTF-8"
    except RecursionError:
        fault = "it is nested too deeply"
    except msgspec.DecodeError as error:
        fault = str(error).removeprefix("JSON is malformed: ")
    raise Problem(
        "malformed_json", f'The body is not JSON: {fault}. Send an object, as in {{"card": "5H"}}'
    )
