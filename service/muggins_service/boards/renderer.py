"""A script that reads the renderer's arguments as JSON, and writes the PNG."""

import json
import os
import signal
import sys

if __name__ == "__main__":
    os.nice(10)  # Moves come first.
    signal.alarm(30)  # Ends a drawing that hangs.
    import resvg_py

    sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin.buffer)))
