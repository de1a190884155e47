"""Teaching the three networks from lessons."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from ..features import WINS_NOW
from ..groups import ROW_OF, SCORES
from ..keeps import KEEPING_WIDTH
from ..lookups import Lookups
from ..network import CORRECTION, MY_PEGS, OUTPUTS, THEIR_PEGS, VALUE, Array, one_hot
from ..ranks import FOR_POINTS
from ..reading import AIMS, READING_OUTPUTS, READING_WIDTH, aims_of, history_inputs, read
from ..survey import PEGGING_WIDTH, finish_estimates
from .deals import keys_of_counts
from .learning import Learner, new_layers
from .lessons import Examples, Hidden, Lesson

_WIDTHS = {
    "keeping": (KEEPING_WIDTH, 160, 80, OUTPUTS),
    "reading": (READING_WIDTH, 96, 48, READING_OUTPUTS),
    "pegging": (PEGGING_WIDTH, 224, 96, OUTPUTS),
}
_SCORE = one_hot(SCORES)
_DECISIONS_A_STEP = 512
_OLD_LESSONS = 1
# VALUE makes the choices. The others are only shown in advice, and get less of the network.
_SHARES = np.zeros(OUTPUTS, np.float32)
_SHARES[[VALUE, MY_PEGS, THEIR_PEGS, CORRECTION]] = 1, 0.05, 0.05, 0.3
# An error that all of a decision's cards share changes no choice, though it misleads earlier ones.
_SHARED_ERROR = 0.4


class School:
    def __init__(self, start: Mapping[str, Array] | None, chance: np.random.Generator) -> None:
        """`start` is another variant's `networks`, which saves most of the learning."""
        self._chance = chance
        self._recent: deque[Lesson] = deque(maxlen=60)
        self._learners = {
            network: Learner(
                [layer for name, layer in start.items() if name.startswith(f"{network}_")]
                if start
                else new_layers(widths, chance)
            )
            for network, widths in _WIDTHS.items()
        }

    @property
    def networks(self) -> dict[str, Array]:
        """The layers themselves, which go on changing as they learn."""
        return {
            f"{network}_{index}": layer
            for network, learner in self._learners.items()
            for index, layer in enumerate(learner.layers)
        }

    def study(self, fresh: Lesson, lookups: Lookups, rate: float) -> None:
        self._recent.append(fresh)
        old = self._chance.integers(len(self._recent), size=_OLD_LESSONS)
        for lesson in (fresh, *(self._recent[index] for index in old)):
            self._fit("pegging", lesson.pegging, _pegging_error, rate)
            self._fit("keeping", lesson.keeping, _keeping_error, rate)
        sights, held = fresh.reading
        for batch in self._batches(len(held)):
            error = partial(_reading_error, lookups, Hidden(sights[batch], held[batch]))
            self._learners["reading"].step(history_inputs(sights[batch]), error, rate)

    def _fit(
        self, network: str, all_: Examples, error: Callable[[Examples, Array], Array], rate: float
    ) -> None:
        for batch in self._batches(len(all_.weights)):
            is_choice = all_.is_choice[batch]
            decision, choice = np.nonzero(is_choice)
            at = batch[decision], choice
            some = Examples(all_.rows[at], is_choice, all_.targets[at], all_.weights[at[0]])
            self._learners[network].step(some.rows, partial(error, some), rate)

    def _batches(self, number: int) -> list[Array]:
        order = self._chance.permutation(number)
        return np.array_split(order, max(number // _DECISIONS_A_STEP, 1))


def _keeping_error(examples: Examples, outputs: Array) -> Array:
    error: Array = (outputs - examples.targets) * _SHARES * examples.weights[:, None]
    return error


def _pegging_error(examples: Examples, outputs: Array) -> Array:
    error = _keeping_error(examples, finish_estimates(examples.rows, outputs))
    sizes = examples.is_choice.sum(axis=1)
    shared = np.add.reduceat(error[:, VALUE], sizes.cumsum() - sizes) / sizes
    error[:, VALUE] -= (1 - _SHARED_ERROR) * shared.repeat(sizes)
    error[examples.rows[:, WINS_NOW] > 0] = 0
    return error


def _reading_error(lookups: Lookups, hidden: Hidden, outputs: Array) -> Array:
    """The gradient of the log-likelihood: each weighed quantity's mean, less its true value."""
    sights, held = hidden
    has_score = sights["needs"][0, 0] != FOR_POINTS
    reading = read(lookups.holdings, sights, outputs, with_hand=has_score)
    error = np.zeros_like(outputs)
    error[:, :26] = reading.by_rank[:, :26] - np.hstack([held > 0, held > 1])
    true_rows = ROW_OF[keys_of_counts(held)]
    for size, chances in reading.holdings.items():
        which = sights["next_left"] == size
        keeps = lookups.holdings[size].keeps[
            sights["next_place"][which], ROW_OF[sights["next_key"][which]]
        ]
        error[which, 26] = (
            np.vecdot(chances, keeps) - keeps[np.arange(len(keeps)), true_rows[which]]
        )
        if has_score:
            points = lookups.holdings[size].points(sights[which])
            true_hand = _SCORE[points[np.arange(len(points)), true_rows[which]]]
            error[which, AIMS:] = np.matvec(aims_of(sights[which]), reading.hand[which] - true_hand)
    return error
