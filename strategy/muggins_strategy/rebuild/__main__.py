"""python -m muggins_strategy.rebuild: write the expert's lookups again."""

import argparse
import json
import logging
from pathlib import Path

import numpy as np

from ..network import Array
from ..variants import VARIANTS, Variant
from . import tallies
from .build import Build
from .deals import rank_points
from .norms import measure_norms

# Deals to practise on. The others start from the six-card game's networks, and need fewer.
_DEALS = {
    "six_card": 3_200_000,
    "family_five": 700_000,
    "three_players": 200_000,
    "four_players": 150_000,
}
_DEALS_FOR_NORMS = 60_000
_DEALS_FOR_CLUB = 400_000
_EXPERT = (*VARIANTS, "luck")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "data")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1, help="scales the number of deals")
    parser.add_argument(
        "--only", nargs="+", choices=(*_EXPERT, "networks", "club"), default=_EXPERT
    )
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    folder, effort = options.out, options.effort
    folder.mkdir(parents=True, exist_ok=True)

    points = rank_points()
    _save(folder / "rank_points.npz", {"points": points})

    def build_from(start: str | None, variant: Variant) -> Build:
        stored = dict(np.load(folder / f"{start}.npz")) if start else None
        seed = options.seed * len(VARIANTS) + list(VARIANTS).index(variant.name)
        return Build(variant, points, seed, stored)

    for name, variant in VARIANTS.items():
        if name in options.only or "networks" in options.only:
            build = build_from(None if name == "six_card" else "six_card", variant)
            build.run(int(_DEALS[name] * effort))
            _save(folder / f"{name}.npz", build.stored)
    if "club" in options.only:
        number, tendencies = int(_DEALS_FOR_CLUB * effort), {}
        for name, variant in VARIANTS.items():
            tendencies[name] = tallies.tendencies(build_from(name, variant).sample(number))
        _save(folder / "tendencies.npz", tendencies)
    if "luck" in options.only:
        deals = int(_DEALS_FOR_NORMS * effort)
        norms = {name: measure_norms(each, deals, options.seed) for name, each in VARIANTS.items()}
        text = json.dumps({name: each._asdict() for name, each in norms.items()}, indent=1)
        (folder / "luck.json").write_text(text + "\n")


def _save(path: Path, lookups: dict[str, Array]) -> None:
    np.savez_compressed(path, allow_pickle=False, **lookups)


if __name__ == "__main__":
    main()
