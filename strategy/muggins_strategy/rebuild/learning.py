"""Fitting the networks by gradient descent, with Adam."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ..network import Array, Layers


def new_layers(widths: tuple[int, ...], chance: np.random.Generator) -> list[Array]:
    layers = []
    for inputs, outputs in pairwise(widths):
        layers += [chance.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
    return [layer.astype(np.float32) for layer in layers]


class Learner:
    def __init__(self, layers: Layers) -> None:
        self.layers = [layer.copy() for layer in layers]
        self._means = [np.zeros_like(layer) for layer in layers]
        self._squares = [np.zeros_like(layer) for layer in layers]
        self._steps = 0

    def step(self, inputs: Array, error_of: Callable[[Array], Array], rate: float) -> None:
        """`error_of` gives the gradient of the loss at the network's outputs."""
        layers, seen = self.layers, [inputs]
        for index in range(0, len(layers) - 2, 2):
            seen.append(np.maximum(seen[-1] @ layers[index] + layers[index + 1], 0))
        error = error_of(seen[-1] @ layers[-2] + layers[-1]).astype(np.float32) / len(inputs)

        self._steps += 1
        rate *= min(self._steps / 200, 1) * (1 - 0.999**self._steps) ** 0.5
        for index in range(len(layers) - 2, -1, -2):
            below = seen[index // 2]
            gradients = below.T @ error, error.sum(axis=0)
            if index:
                error = (error @ layers[index].T) * (below > 0)
            for which, gradient in enumerate(gradients, index):
                # The small constant keeps idle weights' averages out of slow subnormal numbers.
                self._means[which] += 0.1 * (gradient + 1e-20 - self._means[which])
                self._squares[which] += 0.001 * (gradient**2 + 1e-20 - self._squares[which])
                layers[which] -= rate * self._means[which] / (np.sqrt(self._squares[which]) + 1e-8)


def falling_rate(start: float, progress: float) -> float:
    return start * max(1 - progress, 0.01)
