"""The SVG board as a PNG, which is what chat programs will show."""

import os
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from gevent.lock import Semaphore

from ..common import Json
from ..common.cpu import waiting
from ..common.problems import Problem
from . import font
from .files import nameless_file

_RENDERER = Path(__file__).with_name("renderer.py")
# The renderer's descriptor for the font.
_FONT = 3
_PATIENCE_SECONDS = 10
_room = Semaphore(2)


# A picture that is posted to a chat is fetched by many at once. Each is about 25 KB.
@lru_cache(maxsize=32)
def png_of(svg: bytes) -> bytes:
    drawing = svg.decode()
    options = {
        "svg_string": drawing,
        "font_files": [f"/dev/fd/{_FONT}"],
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
    with nameless_file() as request, nameless_file() as picture:
        request.write(msgspec.json.encode(options))
        request.seek(0)
        handed_over = (request.fileno(), 0), (picture.fileno(), 1), (font.file().fileno(), _FONT)
        actions: list[Any] = [(os.POSIX_SPAWN_DUP2, *each) for each in handed_over]
        # The log is JSON, and holds no names.
        actions.append((os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0))
        # gevent's subprocess forks, and to copy a whole worker stalls it for as long as drawing.
        command = [sys.executable, "-P", str(_RENDERER)]
        _, status = os.waitpid(
            os.posix_spawn(command[0], command, os.environ, file_actions=actions), 0
        )
        if status:
            raise ChildProcessError(status)
        picture.seek(0)
        return picture.read()
