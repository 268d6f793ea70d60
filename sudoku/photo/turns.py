"""Which way up a grid is, and so in what order the grids of a page are read."""

import numpy as np

from sudoku.photo.cells import SIZE
from sudoku.photo.network import Likelihoods, classify
from sudoku.photo.outlines import Array

CLEARLY_UPRIGHT = 0.93  # on average over its digits. No other turn of such a grid is tried.
LEAST_FIT = 0.3  # if no turn makes the sample look more like upright digits than this, the grid is left as it stands
SAMPLE = 14  # squares that are tried in all four turns
MIDDLE = slice(SIZE // 3, -(SIZE // 3))  # of a square, where digits have more ink than pencil marks


def turns_needed(features: Array, seen: Likelihoods, fewest: int) -> int:
    """The quarter turns, anticlockwise, that make a grid upright. `seen` is how it looks as it stands.

    The grid has at least `fewest` digits.
    """
    is_digit = seen.digits.argmax(1) > 0
    if is_digit.sum() >= fewest and seen.upright[is_digit].mean() > CLEARLY_UPRIGHT:
        return 0
    sample = _telling_squares(features.reshape(81, *features.shape[2:]), seen, fewest)
    views = classify(np.stack([np.rot90(sample, quarters, (1, 2)) for quarters in range(4)]))
    is_upright_digit = views.upright * (1 - views.digits[:, 0])
    fits = is_upright_digit.reshape(4, SAMPLE).mean(1)
    return int(fits.argmax()) if fits.max() > LEAST_FIT else 0


def _telling_squares(squares: Array, seen: Likelihoods, fewest: int) -> Array:
    """The inked squares that look least upright. The others say little, since an 8 looks the same upside down."""
    ink = np.square(squares[:, MIDDLE, MIDDLE, 1]).sum((1, 2))
    enough_ink = np.sort(ink)[-fewest] / 2
    oddness = 1.1 - seen.upright  # never zero, so that an upright digit still ranks above a blank
    return squares[(np.minimum(ink, enough_ink) * oddness).argsort()[-SAMPLE:]]


def reading_order(outlines: list[Array], quarters: int) -> list[int]:
    """The indexes of a page's grids, row by row. The page may be tilted, and needs so many turns to be upright."""
    # As complex numbers, corners are turned by multiplying them.
    corners = [outline @ [1, 1j] for outline in outlines]
    along_the_rows = sum(grid[1] - grid[0] + grid[2] - grid[3] for grid in corners)
    corners = [grid * np.conj(along_the_rows) * (-1j) ** quarters for grid in corners]
    tops, lefts = [grid.imag.min() for grid in corners], [grid.real.min() for grid in corners]
    waiting, ordered = sorted(range(len(corners)), key=tops.__getitem__), list[int]()
    while waiting:
        middle_of_highest = corners[waiting[0]].imag.mean()
        row = [index for index in waiting if index == waiting[0] or tops[index] < middle_of_highest]
        ordered += sorted(row, key=lefts.__getitem__)
        waiting = [index for index in waiting if index not in row]
    return ordered
