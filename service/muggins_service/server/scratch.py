"""A folder for the files that workers share: their metrics, and gunicorn's signs of life.

It is in memory where that can be had. The metrics files are mapped into memory and written
sparsely, so on a full disk the next new count would kill its worker with SIGBUS.
"""

import fcntl
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from ..settings import StartupError

_IN_MEMORY = "/dev/shm"
_PREFIX = "muggins-scratch-"


def make_scratch_folder() -> Path:
    """It is locked for as long as this process or its workers live. The caller removes it."""
    parent = Path(_IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else tempfile.gettempdir())
    for folder in parent.glob(f"{_PREFIX}*"):
        # One that can be locked was left by a service that was killed.
        with suppress(OSError):
            descriptor = _lock(folder)
            shutil.rmtree(folder, ignore_errors=True)
            os.close(descriptor)
    try:
        # It gets its name only when it is locked, or another service could clear it away.
        unnamed = Path(tempfile.mkdtemp(prefix=f".{_PREFIX}", dir=parent))
        _lock(unnamed)
        return unnamed.rename(unnamed.with_name(unnamed.name[1:]))
    except OSError as error:
        raise StartupError(f"can't make a folder for the metrics in {parent}: {error}") from None


def _lock(folder: Path) -> int:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor
