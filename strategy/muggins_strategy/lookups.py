"""The data that the rebuild wrote, read once and put into the shapes that decisions need."""

from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np

from .chances import Chances, chances_from
from .network import Array
from .variants import Variant

DATA = Path(__file__).with_name("data")


def keys_of(ranks: Array) -> Array:
    """`ranks.key_of` for many groups at once, each with its ranks in order along the last axis."""
    keys: Array = (ranks + 1) @ _DIGITS[-ranks.shape[-1] :]
    return keys


_DIGITS = 14 ** np.arange(3, -1, -1)


@cache
def rank_points() -> Array:
    """The fifteens, pairs and runs of four cards, by their key and the starter's rank."""
    points: Array = np.load(DATA / "rank_points.npz")["points"]
    return points


class Company:
    """Every set of ranks that may join a seat's discards in the crib, and what the crib scores."""

    def __init__(self, discards: int, frequencies: Array) -> None:
        throws, self.ranks = _groups(discards), _groups(4 - discards)
        self.counts = (self.ranks[:, :, None] == np.arange(13)).sum(axis=1)
        self._repeats = np.tril(self.ranks[:, :, None] == self.ranks[:, None, :], -1).sum(axis=2)
        self._odds = frequencies[:, keys_of(self.ranks)] / self._ways(np.full(13, 4))

        cribs = np.zeros((len(throws), len(self.ranks), 4), int)
        cribs[:, :, :discards], cribs[:, :, discards:] = throws[:, None], self.ranks
        # By the key of the discards, the company and the starter.
        self.points = np.zeros((14**discards, len(self.ranks), 13), np.int8)
        self.points[keys_of(throws)] = rank_points()[keys_of(np.sort(cribs))]

    def chances(self, place: int, unseen: Array) -> Array:
        """Of each company with each starter, when these many of each rank are unaccounted for."""
        company = self._odds[place] * self._ways(unseen)
        both: Array = company[:, None] * np.maximum(unseen - self.counts, 0)
        both /= both.sum()
        return both

    def _ways(self, unseen: Array) -> Array:
        ways: Array = (unseen[self.ranks] - self._repeats).prod(axis=1)
        return ways


def _groups(size: int) -> Array:
    return np.array(list(combinations_with_replacement(range(13), size)))


class Lookups:
    def __init__(self, variant: Variant) -> None:
        with np.load(DATA / f"{variant.name}.npz") as stored:
            self.pegging = [stored[name] for name in stored if name.startswith("pegging_")]
            self.outlook = [stored[name] for name in stored if name.startswith("outlook_")]
            self.tendencies: Array = stored["tendencies"][:, : 14**3].copy()
            self.company = Company(variant.shape.discards, stored["crib_company"])
            # Only for two players. At larger tables the expert plays for points.
            self.chances: Chances | None = None
            if "at_deal" in stored:
                self.chances = chances_from(stored["at_deal"], stored["hands"], stored["crib"])


lookups_for = cache(Lookups)
