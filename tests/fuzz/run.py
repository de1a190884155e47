"""Schemathesis against a service of its own: python -m tests.fuzz.run --requests 100000"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

from tests.support.processes import ROOT, Server, environment

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
SETTINGS = {"rematch_wait_seconds": 1, "access_log": "off"}


def fuzz(server, folder, seed, examples, phases):
    """The finished process, and how often each status has been answered so far."""
    tally = folder / "statuses"
    variables = environment(
        SCHEMATHESIS_HOOKS="tests.fuzz.hooks",
        PYTHONPATH=str(ROOT),
        FUZZ_URL=server.url,
        FUZZ_TALLY=str(tally),
        FUZZ_SEED=str(seed),
    )
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", ROOT / "openapi" / "openapi.json"),
        *("--url", server.url, "--checks", CHECKS, "--phases", phases, "--no-color"),
        *("--seed", str(seed), "--max-examples", str(examples), "--generation-database", "none"),
        *("--suppress-health-check", "all", "--max-redirects", "0"),
    ]
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    return done, Counter(tally.read_text().split())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1, help="of the first round")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), **SETTINGS)
        try:
            for seed in count(options.seed):
                # The first two phases are the same whatever the seed.
                phases = ("examples,coverage," if seed == 1 else "") + "fuzzing,stateful"
                done, statuses = fuzz(server, Path(folder), seed, examples=400, phases=phases)
                print(
                    f"seed {seed}: {statuses.total()} requests",
                    sorted(statuses.items()),
                    flush=True,
                )
                if done.returncode:
                    sys.exit(done.stdout + done.stderr + server.log)
                if statuses.total() >= options.requests:
                    break
        finally:
            server.kill()


if __name__ == "__main__":
    main()
