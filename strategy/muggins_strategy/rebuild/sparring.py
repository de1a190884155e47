"""Practice among seats of mixed styles, so that what is learnt doesn't rest on one opponent."""

import numpy as np

from ..lookups import Lookups
from ..network import Array
from ..ranks import FOR_POINTS
from ..stakes import MOST_NEEDED, Chances
from .compiled import seed_compiled_code
from .deals import MIXED, deal
from .lessons import ENDING, Lesson, lesson_from
from .plays import start_plays

DEALS_A_LESSON = 2048
_HABIT_SHARE = 0.2


def spar(lookups: Lookups, points: Array, to_win: bool, chance: np.random.Generator) -> Lesson:
    seed_compiled_code(int(chance.integers(2**32)))
    needs = np.full((DEALS_A_LESSON, lookups.variant.sides), FOR_POINTS)
    if to_win and lookups.chances:
        needs = _draw_needs(lookups.chances, chance)
    deals = deal(lookups, points, needs, MIXED, chance)
    plays, shape = start_plays(deals), (DEALS_A_LESSON, 4)
    plays["noise"] = chance.choice([0.03, 0.12, 0.6], shape, p=[0.6, 0.32, 0.08])
    # A habit that ignores the score would make every ending look too easy.
    is_early = needs.min(axis=1, keepdims=True) > ENDING
    plays["by_habit"] = is_early & (chance.random(shape) < _HABIT_SHARE)
    return lesson_from(deals, plays, lookups)


def _draw_needs(chances: Chances, chance: np.random.Generator) -> Array:
    """Scores of ordinary games and many near the end, but few that are as good as decided."""
    number = 4 * DEALS_A_LESSON
    first = chance.integers(1, MOST_NEEDED + 1, number)
    anywhere = np.stack([first, first + chance.normal(0, 14, number).round()], axis=1)
    near_end = 1 + 30 * chance.random((number, 2)) ** 1.5
    needs = np.where(chance.random((number, 1)) < 0.4, near_end, anywhere)
    needs = needs.clip(1, MOST_NEEDED).astype(int)
    # The dealer of the deal before leads this one.
    leader = chances.by_score[1, MOST_NEEDED - needs[:, 0], MOST_NEEDED - needs[:, 1]]
    doubt = np.minimum(leader * (1 - leader) + 0.01, 0.1).astype(float)
    drawn: Array = chance.choice(needs, DEALS_A_LESSON, p=doubt / doubt.sum())
    return drawn
