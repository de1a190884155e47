"""The data that the rebuild wrote, read once and put into the shapes that decisions need."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from .cribs import Company
from .forecasts import LEANS_SHAPE
from .network import Array, Layers
from .reading import Holdings
from .stakes import Chances
from .variants import Variant

DATA = Path(__file__).with_name("data")


@cache
def rank_points() -> Array:
    """The fifteens, pairs and runs of four cards, by their key and the starter's rank."""
    points: Array = np.load(DATA / "rank_points.npz")["points"]
    return points


@cache
def tendencies_for(variant: Variant) -> Array:
    """For `club`: by place and the key of some kept cards, how many of each rank go with them."""
    tendencies: Array = np.load(DATA / "tendencies.npz")[variant.name]
    return tendencies


class Lookups:
    """The expert's."""

    def __init__(self, variant: Variant, stored: Mapping[str, Array], points: Array) -> None:
        def layers(network: str) -> Layers:
            return [stored[name] for name in stored if name.startswith(f"{network}_")]

        self.variant = variant
        self.keeping, self.reading, self.pegging = map(layers, ("keeping", "reading", "pegging"))
        self.holdings = [Holdings(hidden, stored["keeps"], points) for hidden in range(5)]
        self.company = Company(
            variant.shape.discards, stored["crib_company"], stored["kept_with_company"], points
        )
        # Only for two players. At larger tables the expert plays for points.
        self.chances = Chances(stored["at_deal"]) if "at_deal" in stored else None
        # The spread of a hand, by place.
        self.hands = stored["hands"]
        self.leans = stored.get("leans", np.zeros(LEANS_SHAPE))


@cache
def lookups_for(variant: Variant) -> Lookups:
    with np.load(DATA / f"{variant.name}.npz") as stored:
        return Lookups(variant, dict(stored), rank_points())
