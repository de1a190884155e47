"""The SVG board as a PNG, which is what chat programs will show."""

import subprocess
import sys
from functools import lru_cache
from pathlib import Path

import msgspec
from gevent.lock import Semaphore

from ..common import Json
from ..common.cpu import waiting
from ..common.problems import Problem
from . import font

_RENDERER = Path(__file__).with_name("renderer.py")
_PATIENCE_SECONDS = 10
_room = Semaphore(2)


# A picture that is posted to a chat is fetched by many at once. Each is about 25 KB.
@lru_cache(maxsize=32)
def png_of(svg: bytes) -> bytes:
    drawing = svg.decode()
    options = {
        "svg_string": drawing,
        "font_files": [f"/dev/fd/{font.descriptor()}"],
        "style_sheet": f"text {{ font-family: {font.FAMILY} }}",
        # The library searches for them anew at every call.
        "skip_system_fonts": font.surely_covers(drawing),
    }
    with waiting():
        if not _room.acquire(timeout=_PATIENCE_SECONDS):
            raise Problem.unavailable("Too many boards are being drawn at once")
        try:
            return _render(options)
        finally:
            _room.release()


def _render(options: Json) -> bytes:
    """In a process of its own, since the library would hold up the worker for some 30 ms."""
    return subprocess.run(
        [sys.executable, "-P", _RENDERER],
        input=msgspec.json.encode(options),
        stdout=subprocess.PIPE,
        # The log is JSON, and holds no names.
        stderr=subprocess.DEVNULL,
        pass_fds=[font.descriptor()],
        timeout=_PATIENCE_SECONDS,
        check=True,
    ).stdout
