"""What the crib will score, from a seat's own discards and what the others tend to add."""

from functools import cached_property

import numpy as np

from .groups import GROUPS, ROW_OF, SCORES, counts_of, joined, keys_of, raise_by, spreads_of
from .network import Array
from .ranks import JACK


class Company:
    """Every set of ranks that may join a seat's discards in the crib, and what the crib scores."""

    def __init__(self, discards: int, frequencies: Array, kept: Array, rank_points: Array) -> None:
        """By place and company: how often it comes, and how many of each rank are kept with it."""
        self._throws, self._ranks = GROUPS[discards], GROUPS[4 - discards]
        self.counts = counts_of(self._ranks)
        self._repeats = np.tril(self._ranks[:, :, None] == self._ranks[:, None, :], -1).sum(axis=2)
        self._odds = frequencies / self._ways(np.full(13, 4))
        # What is thrown tells of what is kept: whoever throws a 7 seldom keeps an 8. So this is the
        # chance that a card of each rank is in no other hand, and free for the seat or the cut.
        self._free = (1 - kept / (4 - self.counts)).clip(min=0.01)
        self._log_free = np.log(self._free)
        # By the key of the discards, the company and the starter.
        self.points = np.zeros((14**discards, len(self._ranks), 13), np.int8)
        self.points[keys_of(self._throws)] = rank_points[joined(self._throws, self._ranks)]
        # A crib scores the same whichever of its cards is the starter, so there are fewer of these.
        outcomes = GROUPS[5 - discards]
        self._outcome = ROW_OF[joined(self._ranks, GROUPS[1])].ravel()
        self._by_outcome = np.zeros((14**discards, len(outcomes)), np.int8)
        self._by_outcome[:, self._outcome] = self.points.reshape(14**discards, -1)

    def spreads_with(self, keys: Array, chances: Array) -> Array:
        """By the key of each of some discards, given the `chances`."""
        weights = np.bincount(self._outcome, chances.ravel())
        return spreads_of(self._by_outcome[keys], np.tile(weights, len(keys)))

    def chances(self, place: int, unseen: Array) -> Array:
        """Of each company with each starter, when these many of each rank are unaccounted for."""
        seen = np.exp(self._log_free[place] @ (4 - unseen))
        company = self._odds[place] * self._ways(unseen) * seen
        both: Array = company[:, None] * np.maximum(unseen - self.counts, 0) * self._free[place]
        both /= both.sum()
        return both

    @cached_property
    def spreads(self) -> Array:
        """By place, the key of the discards and the starter. Key 0 is for unknown discards."""
        spreads = np.zeros((len(self._odds), len(self.points), 13, SCORES), np.float32)
        keys = keys_of(self._throws)
        for place, by_key in enumerate(spreads):
            for key, thrown in zip(keys, counts_of(self._throws), strict=True):
                chances = self.chances(place, 4 - thrown).T
                chances /= chances.sum(axis=1, keepdims=True)
                by_key[key] = spreads_of(self.points[key].T, chances)
                jacks = thrown[JACK] + chances @ self.counts[:, JACK]
                raise_by(by_key[key], jacks / 4 * (np.arange(13) != JACK))
            by_key[0] = by_key[keys].mean(axis=0)
        return spreads

    def _ways(self, unseen: Array) -> Array:
        ways: Array = (unseen[self._ranks] - self._repeats).prod(axis=1)
        return ways
