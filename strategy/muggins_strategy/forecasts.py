"""The chance of winning that is shown with a choice. It ranks nothing.

Near the end a point's worth changes too sharply for the networks to follow, and their forecasts
lean by a few percent at some scores. The rebuild measures each lean, and here it is taken off.
"""

from collections.abc import Iterable

from .network import Array

DISCARDING, PEGGING = range(2)
# Leans are by the stage, the place, and the points that the seat and the other need, up to this.
LATE = 20
LEANS_SHAPE = (2, 2, LATE + 1, LATE + 1)


def upright(chances: Iterable[float], leans: Array, needs: tuple[int, int]) -> list[float]:
    """`leans` are those of the stage and place. What is certain stays so."""
    lean = float(leans[needs]) if max(needs) <= LATE else 0.0
    within = (min(max(each, 0.0), 1.0) for each in chances)
    return [each - lean * each * (1 - each) for each in within]
