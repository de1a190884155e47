"""python -m muggins_strategy.rebuild: write the expert's lookups again."""

import argparse
import json
import logging
from pathlib import Path

import numpy as np

from ..network import Array, Layers
from ..variants import VARIANTS
from .build import Build
from .deals import rank_points
from .norms import measure_norms

# Deals to practise on. The others start from the six-card game's network, and need fewer.
_DEALS = {
    "six_card": 1_200_000,
    "family_five": 500_000,
    "three_players": 160_000,
    "four_players": 120_000,
}
_DEALS_FOR_NORMS = 60_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "data")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1, help="scales the number of deals")
    parser.add_argument("--only", choices=("networks", "luck"))
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    options.out.mkdir(parents=True, exist_ok=True)

    points = rank_points()
    _save(options.out / "rank_points.npz", {"points": points})
    if options.only != "luck":
        _build_networks(options.out, points, options.seed, options.effort)
    if options.only != "networks":
        deals = int(_DEALS_FOR_NORMS * options.effort)
        norms = {name: measure_norms(each, deals, options.seed) for name, each in VARIANTS.items()}
        text = json.dumps({name: each._asdict() for name, each in norms.items()}, indent=1)
        (options.out / "luck.json").write_text(text + "\n")


def _build_networks(folder: Path, points: Array, seed: int, effort: float) -> None:
    start: Layers | None = None
    for number, variant in enumerate(VARIANTS.values()):
        build = Build(variant, points, seed * len(VARIANTS) + number, start)
        build.run(int(_DEALS[variant.name] * effort))
        _save(folder / f"{variant.name}.npz", build.lookups)
        start = start or build.pegging


def _save(path: Path, lookups: dict[str, Array]) -> None:
    np.savez_compressed(path, allow_pickle=False, **lookups)


if __name__ == "__main__":
    main()
