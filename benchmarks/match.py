"""The time and the runner's memory for a long match over HTTP: python -m benchmarks.match"""

import argparse
import subprocess
import sys
import time
from contextlib import suppress

import psutil


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", default="10000")
    games = parser.parse_args().games
    command = ["match", "examples/bot.py:choose", "expert", "--games", games, "--seed", "bench"]

    started, sizes = time.monotonic(), []
    runner = subprocess.Popen([sys.executable, "-m", "muggins_cli", *command])
    while runner.poll() is None:
        sizes.append(psutil.Process(runner.pid).memory_info().rss / 2**20)
        with suppress(subprocess.TimeoutExpired):
            runner.wait(1)
    print(f"\n{time.monotonic() - started:.0f} s in all, with exit status {runner.returncode}")
    fifths = (sizes[len(sizes) * fifth // 5 : len(sizes) * (fifth + 1) // 5] for fifth in range(5))
    print(
        "The runner's peak MB in each fifth:", *(f"{max(each, default=0):.0f}" for each in fifths)
    )


if __name__ == "__main__":
    main()
