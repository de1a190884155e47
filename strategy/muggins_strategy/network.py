"""The expert's small neural networks: plain layers with ReLU between them."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
# Weights and biases by turns.
Layers: TypeAlias = Sequence[Array]

# What the networks for keeps and for cards say of a choice, all in points:
# - VALUE: what the pegging to come is worth, at the stakes of this score.
# - MY_PEGS and THEIR_PEGS: what each side will peg.
# - CORRECTION: how far the stakes misjudge the chance of winning. It ranks nothing.
VALUE, MY_PEGS, THEIR_PEGS, CORRECTION = range(4)
OUTPUTS = 4


def run(layers: Layers, inputs: Array) -> Array:
    """Give a matrix for each decision, and each is multiplied on its own.

    In one matrix, the rounding would depend on which other decisions came with it.
    """
    for index in range(0, len(layers) - 2, 2):
        inputs = inputs @ layers[index]
        inputs += layers[index + 1]
        np.maximum(inputs, 0, out=inputs)
    outputs: Array = inputs @ layers[-2] + layers[-1]
    return outputs


def side_by_side(*parts: Array) -> Array:
    """Groups of numbers joined into a network's inputs."""
    return np.concatenate(parts, axis=-1, dtype=np.float32)


def one_hot(size: int) -> Array:
    """Index this with a number to get a row that is 1 at that number."""
    return np.eye(size, dtype=np.float32)
