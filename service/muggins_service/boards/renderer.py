"""A script that reads the renderer's arguments as JSON, and writes the PNG."""

import json
import os
import sys

if __name__ == "__main__":
    import resvg_py

    os.nice(10)  # Moves come first.
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin.buffer)))
