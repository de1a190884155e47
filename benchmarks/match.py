"""The CPU of a match in checkouts of Muggins: python -m benchmarks.match ../release .

Each plays `examples/bot.py` against a house bot, by turns, with its own command and service. The
figure is that of the runner, its bot, the service and Redis together.
"""

import argparse
import os
import resource
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean

from .speed.servers import Server, code_of, service


def _children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _play(checkout: Path, server: Server, *arguments: str) -> tuple[float, float]:
    """The CPU seconds of the runner with its bot, and of the service with its Redis."""
    command = [sys.executable, "-m", "muggins_cli", "match", "examples/bot.py:choose", *arguments]
    environment = os.environ | code_of(checkout)
    environment["MUGGINS_URL"] = f"http://127.0.0.1:{server.port}"
    runner, served = _children(), server.cpu_seconds()
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    return _children() - runner, server.cpu_seconds() - served


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="*", type=Path, default=[Path()], metavar="CHECKOUT")
    parser.add_argument("--against", default="expert")
    parser.add_argument("--games", type=int, default=1000, help="in each round")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with ExitStack() as stack:
        sides = [(each, stack.enter_context(service(each))) for each in options.checkouts]
        for side in sides:
            _play(*side, options.against, "--games=50")
        match = options.against, f"--games={options.games}"
        rounds = [
            [_play(*side, *match, f"--seed={number}") for side in sides]
            for number in range(options.rounds)
        ]
    for index, checkout in enumerate(options.checkouts):
        ratios = ", ".join(f"{sum(each[index]) / sum(each[0]):.2f}" for each in rounds)
        runner, served = (
            1000 * fmean(each[index][part] for each in rounds) / options.games for part in (0, 1)
        )
        print(f"{checkout}: {ratios} ×; ms a game: runner {runner:.1f}, service {served:.1f}")


if __name__ == "__main__":
    main()
