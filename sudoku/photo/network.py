"""A small convolutional network, run in NumPy. `tests/training/train.py` makes its weights."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sudoku.photo.outlines import Array

# The channels, window and stride of each convolution. Two dense layers follow.
CONVOLUTIONS = ((32, 5, 2), (56, 3, 2), (56, 3, 1), (96, 3, 2))
HIDDEN, HAND, UPRIGHT, OUTPUTS = 144, 10, 11, 12  # the outputs start with a blank and the nine digits
SURE = 0.98  # the likelihood from which a cell is not in doubt


class Likelihoods(NamedTuple):
    """For each square."""

    digits: Array  # ten: that it has no digit, or only pencil marks, and that it holds each of 1 to 9
    hand: Array  # that its digit is handwritten
    upright: Array  # that it is a cell of a Sudoku, the right way up


@cache
def _weights() -> dict[str, Array]:
    with files("sudoku.photo").joinpath("weights.npz").open("rb") as file:
        return {name: values.astype(np.float32) for name, values in np.load(file).items()}


def classify(features: Array) -> Likelihoods:
    weights, values = _weights(), features.reshape(-1, *features.shape[-3:])
    for layer, (_, window, stride) in enumerate(CONVOLUTIONS):
        edge = (window // 2, window // 2)
        patches = sliding_window_view(np.pad(values, ((0, 0), edge, edge, (0, 0))), (window, window), (1, 2))
        patches = patches[:, ::stride, ::stride].transpose(0, 1, 2, 4, 5, 3)
        values = np.maximum(np.tensordot(patches, weights[f"w{layer}"], 3) + weights[f"b{layer}"], 0)
    values = np.maximum(values.reshape(len(values), -1) @ weights["hidden_w"] + weights["hidden_b"], 0)
    scores = (values @ weights["output_w"] + weights["output_b"]).astype(np.float64)
    odds, chances = np.exp(scores[:, :10] - scores[:, :10].max(1, keepdims=True)), (1 + np.tanh(scores / 2)) / 2
    return Likelihoods(odds / odds.sum(1, keepdims=True), chances[:, HAND], chances[:, UPRIGHT])
