"""Prometheus metrics. Workers write them to files in a folder, so any one can report them all."""

import os

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

REQUESTS = Counter("muggins_requests", "Requests answered.", ["operation", "status"])
SECONDS = Histogram(
    "muggins_request_seconds",
    "Time until the answer began. For get_events that includes the wait that was asked for.",
    ["operation"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
GAMES_STARTED = Counter("muggins_games_started", "Games created, rematches included.")
GAMES_FINISHED = Counter("muggins_games_finished", "Games ended.", ["reason"])
CHORES = Counter("muggins_chores", "Background chores run.", ["task", "outcome"])
LISTENERS = Gauge("muggins_listeners", "Open streams and long polls.", multiprocess_mode="livesum")


def report() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
