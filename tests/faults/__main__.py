"""Play games through faults on loopback, and check that nothing was lost or done twice."""

import argparse
import gc
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from .run import Plan, run

_OPTIONS = {
    "moves": (100_000, "play at least this many moves"),
    "faults": (60, "inject this many faults"),
    "seed": (1, "fixes the order of the faults and the clients' choices"),
    "instances": (Plan._field_defaults["instances"], "of two workers each"),
    "tables": (Plan._field_defaults["tables"], "games in play at once"),
    "seconds": (Plan._field_defaults["seconds"], "start no game or fault after this long"),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    for name, (default, meaning) in _OPTIONS.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"{meaning} ({default})")
    plan = Plan(**vars(parser.parse_args()))
    if min(plan.instances, plan.tables) < 1 or plan.tables > 300:
        parser.error("it takes at least one instance, and 1 to 300 tables")

    # The history only grows, so frequent collections would walk it for nothing.
    gc.set_threshold(50_000, 20, 100)
    with TemporaryDirectory(prefix="muggins-faults-") as folder:
        outcome = run(plan, Path(folder), partial(print, file=sys.stderr))
    for name, figure in [*sorted(outcome.figures.items()), *sorted(outcome.faults.items())]:
        print(f"{figure:>9,}  {name}")
    print(f"{outcome.faults.total():>9,}  faults\n{len(outcome.violations):>9,}  violations")
    for kind, detail in outcome.violations[:50]:
        print(f"{kind}: {detail}")
    if is_short := outcome.figures["moves"] < plan.moves or outcome.faults.total() < plan.faults:
        print("The time ran out before the moves and faults were done.")
    return 1 if outcome.violations or is_short else 0


if __name__ == "__main__":
    sys.exit(main())
