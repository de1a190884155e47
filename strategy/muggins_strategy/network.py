"""The expert's two small neural networks: plain layers with ReLU between them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
# Weights and biases by turns.
Layers: TypeAlias = Sequence[Array]

# The pegging network gives these for a choice. Only differences in ADVANTAGE mean anything.
ADVANTAGE, MY_PEGS, THEIR_PEGS = range(3)

# The outlook network foresees the play from the four cards kept.
PEG_TOTALS = 24
I_PEG_OUT, THEY_PEG_OUT = PEG_TOTALS, PEG_TOTALS + 1
MY_OUTCOMES = PEG_TOTALS + 2
_CLOSE = 12
OUTLOOK_WIDTH = 26 + 4 + 2 * _CLOSE


class Outlook(NamedTuple):
    """The chances of each total pegged, his heels included. A row for each way to keep."""

    # Ends with I_PEG_OUT and THEY_PEG_OUT, the plays that end the game.
    mine: Array
    # Given that the game goes on.
    theirs: Array


def run(layers: Layers, inputs: Array) -> Array:
    for index in range(0, len(layers) - 2, 2):
        inputs = inputs @ layers[index]
        inputs += layers[index + 1]
        np.maximum(inputs, 0, out=inputs)
    outputs: Array = inputs @ layers[-2] + layers[-1]
    return outputs


def outlook_inputs(kept: Array, place: Any, need: Any, their_need: Any) -> Array:
    """`kept` has a row of counts by rank; the others are numbers, or arrays with one a row."""
    inputs = np.zeros((len(kept), OUTLOOK_WIDTH), np.float32)
    inputs[:, :13] = kept > 0
    inputs[:, 13:26] = np.maximum(kept - 1, 0)
    inputs[np.arange(len(kept)), 26 + place] = 1
    steps = np.arange(1, _CLOSE + 1)
    inputs[:, 30 : 30 + _CLOSE] = np.reshape(need, (-1, 1)) <= steps
    inputs[:, 30 + _CLOSE :] = np.reshape(their_need, (-1, 1)) <= steps
    return inputs


def outlook_from(outputs: Array) -> Outlook:
    return Outlook(_softmax(outputs[:, :MY_OUTCOMES]), _softmax(outputs[:, MY_OUTCOMES:]))


def _softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances: Array = odds / odds.sum(axis=1, keepdims=True)
    return chances
