"""Building one variant's lookups. The networks and the counted tables improve by turns."""

import logging
from collections import deque
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from copy import copy, deepcopy

import numpy as np

from ..groups import GROUPS, SCORES
from ..lookups import Lookups
from ..network import Array
from ..ranks import FOR_POINTS
from ..variants import Variant
from . import tallies
from .compiled import seed_compiled_code
from .deals import CAREFUL, MIXED, Deals, deal
from .leans import measure_leans
from .learning import falling_rate
from .lessons import Lesson
from .plays import play_out, start_plays
from .school import School
from .sparring import DEALS_A_LESSON, spar

log = logging.getLogger(__name__)

# How far through its practice a build is when it counts its tables again.
_RECOUNTS = (0.02, 0.1, 0.4, 0.7)
# Lessons are played while earlier ones are studied. A fixed number keeps a build repeatable.
_LESSONS_AHEAD = 2


class Build:
    def __init__(
        self, variant: Variant, points: Array, seed: int, start: Mapping[str, Array] | None
    ) -> None:
        """`start` is what another variant's build stored."""
        seed_compiled_code(seed)
        self._variant, self._points = variant, points
        self._chance = np.random.default_rng(seed)
        self._rate = 4e-3 if start is None else 1e-3
        self._school = School(start, self._chance)
        by_place = np.ones((variant.players, 1), np.float32)
        self.stored = self._school.networks
        company = tallies.ways_to_deal(4 - variant.shape.discards)
        self._store(
            keeps=by_place * np.zeros(len(GROUPS[4]), np.float32),
            crib_company=by_place * company,
            kept_with_company=np.zeros((variant.players, len(company), 13), np.float32),
            hands=by_place * np.zeros(SCORES),
        )

    def run(self, deals: int) -> None:
        """Practise on this many deals. The tables are counted from samples in proportion."""
        sample = min(deals // 2, 400_000)
        lessons = max(deals // DEALS_A_LESSON, 1)
        self._count_discards(sample // 8)
        with ThreadPoolExecutor(_LESSONS_AHEAD) as pool:
            coming = deque(self._set_lesson(pool, number) for number in range(_LESSONS_AHEAD))
            for number in range(lessons):
                if number in (int(share * lessons) for share in _RECOUNTS):
                    self._count_discards(sample // 4)
                    self._count_wins(sample // 8)
                    log.info("%s: %.0f%%", self._variant.name, 100 * number / lessons)
                lesson = coming.popleft().result()
                coming.append(self._set_lesson(pool, number))
                self._school.study(
                    lesson, self._lookups, falling_rate(self._rate, number / lessons)
                )
        self._count_discards(2 * sample)
        self._count_wins(sample)
        if self._lookups.chances:
            self._store(leans=measure_leans(self._lookups, self._points, 5 * sample, self._chance))

    def sample(self, number: int) -> Deals:
        """Deals as a mixed company discards them."""
        self._count_discards(number // 8)
        return self._deal_for_points(number, MIXED)

    def _set_lesson(self, pool: ThreadPoolExecutor, number: int) -> Future[Lesson]:
        lookups = copy(self._lookups)
        for network in ("keeping", "reading", "pegging"):
            setattr(lookups, network, deepcopy(getattr(lookups, network)))
        # One lesson in eight is for advice on a position with no score.
        to_win = lookups.chances is not None and number % 8 > 0
        return pool.submit(spar, lookups, self._points, to_win, *self._chance.spawn(1))

    def _deal_for_points(self, number: int, noises: Array) -> Deals:
        needs = np.full((number, self._variant.sides), FOR_POINTS)
        return deal(self._lookups, self._points, needs, noises, self._chance)

    def _store(self, **tables: Array) -> None:
        self.stored |= tables
        self._lookups = Lookups(self._variant, self.stored, self._points)

    def _count_discards(self, number: int) -> None:
        careful, mixed = (
            self._deal_for_points(number, CAREFUL),
            self._deal_for_points(number, MIXED),
        )
        self._store(
            keeps=tallies.keeps(mixed),
            crib_company=tallies.crib_company(careful),
            kept_with_company=tallies.kept_with_company(careful),
            hands=tallies.hands(careful),
        )

    def _count_wins(self, number: int) -> None:
        if self._variant.players == 2:
            deals = self._deal_for_points(number, CAREFUL)
            plays = start_plays(deals)
            play_out(plays, self._lookups)
            self._store(at_deal=tallies.winning_chances(deals, plays))
            log.info("pegged by place: %s", plays["pegged"][:, :2].mean(axis=0).round(3))
