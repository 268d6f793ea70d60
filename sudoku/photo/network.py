"""Three small convolutional networks, run in NumPy. `tests/training/train.py` makes their weights."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sudoku.photo.outlines import Array

SURE = 0.98  # the likelihood from which a reading is not in doubt


class Network(NamedTuple):
    name: str  # of its file of weights
    convolutions: tuple[tuple[int, int, int], ...]  # the channels, window and stride of each. Two dense layers follow.
    hidden: int
    choices: int  # its first outputs, of which exactly one is true
    questions: int  # its other outputs, each of which is true or false


# A square has no digit, or one of nine. Is it handwritten? Is it upright?
DIGITS = Network("digits", ((32, 5, 2), (56, 3, 2), (56, 3, 1), (96, 3, 2)), hidden=144, choices=10, questions=2)
# A square's corner has no total, or one of 1 to 45.
TOTALS = Network("totals", ((16, 5, 2), (32, 3, 2), (48, 3, 1), (64, 3, 2)), hidden=128, choices=46, questions=0)
# A cage's outline runs beside a border in neither cell, the first, the second or both. Does another mark lie on it?
BORDERS = Network("borders", ((12, 5, 2), (24, 3, 2), (32, 3, 2), (32, 3, 1)), hidden=48, choices=4, questions=1)


class Likelihoods(NamedTuple):
    """For each square."""

    digits: Array  # ten: that it has no digit, or only pencil marks, and that it holds each of 1 to 9
    hand: Array  # that its digit is handwritten
    upright: Array  # that it is a cell of a Sudoku, the right way up


@cache
def _weights(name: str) -> dict[str, Array]:
    with files("sudoku.photo").joinpath(f"{name}.npz").open("rb") as file:
        return {name: values.astype(np.float32) for name, values in np.load(file).items()}


def run(network: Network, features: Array) -> tuple[Array, Array]:
    """For each patch, the likelihood of each choice, and of a yes to each question."""
    weights, values = _weights(network.name), features.reshape(-1, *features.shape[-3:])
    for layer, (_, window, stride) in enumerate(network.convolutions):
        edge = (window // 2, window // 2)
        patches = sliding_window_view(np.pad(values, ((0, 0), edge, edge, (0, 0))), (window, window), (1, 2))
        patches = patches[:, ::stride, ::stride].transpose(0, 1, 2, 4, 5, 3)
        values = np.maximum(np.tensordot(patches, weights[f"w{layer}"], 3) + weights[f"b{layer}"], 0)
    values = np.maximum(values.reshape(len(values), -1) @ weights["hidden_w"] + weights["hidden_b"], 0)
    scores = (values @ weights["output_w"] + weights["output_b"]).astype(np.float64)
    choices, questions = scores[:, : network.choices], scores[:, network.choices :]
    odds = np.exp(choices - choices.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True), (1 + np.tanh(questions / 2)) / 2


def classify(features: Array) -> Likelihoods:
    digits, answers = run(DIGITS, features)
    return Likelihoods(digits, *answers.T)
