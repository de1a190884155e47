"""Mending what a power cut does to the built-in Redis's append-only file."""

import logging
import os
import re
from pathlib import Path

log = logging.getLogger(__name__)

_BLOCK = 2**16


def trim_zeros(folder: Path) -> None:
    """Cut off the zeros that are left when a file's new length reached the disk before its data.

    Redis refuses such a file. A whole command ends in a newline and is synced before it is
    acknowledged, so the zeros are part of none that was. Redis itself drops a half-written one.
    """
    manifest = folder / "appendonlydir" / "appendonly.aof.manifest"
    if not manifest.exists():
        return
    names = re.findall(r"^file ([\w.]+) .*type i\b", manifest.read_text(errors="replace"), re.M)
    if not names or not (path := manifest.with_name(names[-1])).exists():
        return
    with path.open("r+b") as file:
        size = end = file.seek(0, os.SEEK_END)
        while end:
            start = file.seek(max(end - _BLOCK, 0))
            end = start + len(file.read(end - start).rstrip(b"\0"))
            if end > start:
                break
        if end < size:
            file.truncate(end)
            log.warning("Cut %d zeros, as a power cut leaves, from the end of %s", size - end, path)
