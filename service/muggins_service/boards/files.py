import os
import tempfile
from typing import BinaryIO


def nameless_file() -> BinaryIO:
    """It leaves nothing behind. Where it can be it is in memory, and needs no disk to write to."""
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("muggins"), "w+b")
    return tempfile.TemporaryFile()
