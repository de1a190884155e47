"""Building one variant's lookups. Discards, pegging and the chances of winning improve by turns."""

import logging

import numpy as np

from ..chances import Chances, chances_from
from ..features import WIDTH
from ..network import MY_OUTCOMES, OUTLOOK_WIDTH, PEG_TOTALS, Array, Layers
from ..ranks import KEYS
from ..variants import Variant
from . import tallies
from .compiled import seed_compiled_code
from .deals import Deals, Habits, deal
from .learning import Learner, falling_rate, new_layers
from .plays import FOR_POINTS, Knowledge, play_out, start_plays
from .training import PeggingSchool, learn_outlook, sparring

log = logging.getLogger(__name__)

_STAGES = 4
_DEALS_A_LESSON = 2000


class Build:
    def __init__(self, variant: Variant, points: Array, seed: int, start: Layers | None) -> None:
        """`start` is another variant's pegging network, which saves most of the learning."""
        seed_compiled_code(seed)
        self._variant, self._points = variant, points
        self._chance = chance = np.random.default_rng(seed)
        self._rate = 2e-3 if start is None else 6e-4
        self._school = PeggingSchool(start or new_layers((WIDTH, 192, 64, 3), chance), chance)
        self._outlook = Learner(
            new_layers((OUTLOOK_WIDTH, 128, 64, MY_OUTCOMES + PEG_TOTALS), chance)
        )
        nothing = np.zeros((variant.players, KEYS))
        self._habits = Habits(nothing, nothing)
        self._chances = Chances(np.zeros((1, 1)), *np.zeros((2, 2, 1, 1), np.float32))
        self.lookups: dict[str, Array] = {}

    @property
    def pegging(self) -> Layers:
        return self._school.learner.layers

    def run(self, deals: int) -> None:
        """Practise on this many deals. The other lookups are counted from samples in proportion."""
        sample = min(deals // 4, 400_000)
        for _ in range(2):
            self._tally_discards(sample)
        lessons = max(deals // _DEALS_A_LESSON // _STAGES, 1)
        for stage in range(_STAGES):
            self._tally_scores(sample // 8, by_habit=stage == 0)
            for lesson in range(lessons):
                self._practise(falling_rate(self._rate, (stage + lesson / lessons) / _STAGES))
            self._fit_outlook(deals if stage == _STAGES - 1 else sample)
            self._tally_discards(sample)
            log.info("%s: stage %d of %d", self._variant.name, stage + 1, _STAGES)
        self._tally_discards(4 * sample)
        self._tally_scores(sample, by_habit=False)
        for name, layers in (("pegging", self.pegging), ("outlook", self._outlook.layers)):
            self.lookups |= {f"{name}_{index}": layer for index, layer in enumerate(layers)}

    @property
    def _knowledge(self) -> Knowledge:
        return Knowledge(self.lookups["tendencies"], self._chances.before_show)

    def _deal(self, number: int) -> Deals:
        return deal(self._variant, number, self._points, self._habits)

    def _tally_discards(self, number: int) -> None:
        deals = self._deal(number)
        self._habits = self._habits._replace(crib=tallies.crib_means(deals))
        self.lookups["tendencies"] = tallies.tendencies(deals)
        self.lookups["crib_company"] = tallies.crib_company(deals)

    def _tally_scores(self, number: int, *, by_habit: bool) -> None:
        if self._variant.players > 2:
            return
        deals = self._deal(number)
        plays = start_plays(deals, 2, np.full((number, 2), FOR_POINTS))
        plays["by_habit"] = by_habit
        play_out(plays, self._knowledge, self.pegging)
        scores = {
            "at_deal": tallies.winning_chances(deals, plays),
            "hands": np.array([tallies.spread(points) for points in deals.hand_points.T]),
            "crib": tallies.spread(deals.crib_points),
        }
        self._chances = chances_from(**scores)
        self.lookups |= scores
        log.info("pegged by place: %s", plays["pegged"][:, :2].mean(axis=0).round(3))

    def _practise(self, rate: float) -> None:
        plays = sparring(self._variant, self._deal(_DEALS_A_LESSON), self._chance)
        self._school.practise(plays, self._knowledge, self._chances.before_crib, rate)

    def _fit_outlook(self, number: int) -> None:
        rounds = max(number // 10_000, 1)
        for done in range(rounds):
            deals = self._deal(10_000)
            plays = sparring(self._variant, deals, self._chance)
            play_out(plays, self._knowledge, self.pegging)
            learn_outlook(self._outlook, deals, plays, falling_rate(4e-3, done / rounds))
        gains = tallies.pegging_gains(self._variant, self._outlook.layers)
        self._habits = self._habits._replace(pegging=gains)
