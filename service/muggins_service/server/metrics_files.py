"""The files in which workers share their metrics, kept safe from a full disk.

prometheus_client maps sparse files into memory. The first write to a page that the disk has no room
for then kills the process with SIGBUS, so each worker's files are written out in full beforehand.
"""

import logging
import os
from pathlib import Path

from prometheus_client import values

log = logging.getLogger(__name__)

# By the library's names for them. A test checks that every series of the spec would fit.
SIZES = {"counter": 2**17, "histogram": 2**18, "gauge_livesum": 2**12}


def reserve(folder: Path) -> None:
    """For a new worker. If there is no room, it serves without being counted."""
    made = []
    try:
        for kind, size in SIZES.items():
            # An earlier worker may have had this process id, and its counts must stay.
            if not (path := folder / f"{kind}_{os.getpid()}.db").exists():
                # Renamed when whole, since another worker may be reading the folder.
                made.append(partial := path.with_suffix(".part"))
                partial.write_bytes(bytes(size))
                partial.replace(path)
    except OSError as error:
        for path in made:
            path.unlink(missing_ok=True)
        values.ValueClass = values.MutexValue
        log.warning("This worker is left out of /metrics: %s: %s", folder, error.strerror)
