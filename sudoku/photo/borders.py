"""The 144 borders between a grid's cells: how heavy the line on each is, and which groups of cells the walls make."""

import numpy as np

from sudoku.geometry import CellList
from sudoku.photo.cells import DETAIL, LUMA, SHADOW_FLOOR
from sudoku.photo.outlines import Array
from sudoku.variants.formats.pieces import connected_groups

# The two cells of each border: first those that are side by side, and then those that are one above the other.
BORDER_CELLS = np.array([(cell, cell + 1) for cell in range(81) if cell % 9 < 8] + [(c, c + 9) for c in range(72)])
HUE_SCALE = 100  # the brightness of white, in the steps of `strokes.EVEN`
LINE_REACH = DETAIL // 6  # pixels on each side of a border in which its line may lie
CLEAR_OF_CORNERS = slice(DETAIL // 4, -(DETAIL // 4), 4)


def groups_between(is_wall: Array) -> list[CellList]:
    """The groups of cells that these walls enclose, in reading order."""
    return connected_groups(BORDER_CELLS[~is_wall].tolist())


def walls_around(groups: list[CellList]) -> Array:
    numbers = np.full(81, -1)
    for number, group in enumerate(groups):
        numbers[list(group)] = number
    first, second = numbers[BORDER_CELLS].T
    return first != second


def tint_steps(tints: Array) -> Array:
    """How unlike the backgrounds on the two sides of each border are."""
    return np.linalg.norm(tints[BORDER_CELLS[:, 0]] - tints[BORDER_CELLS[:, 1]], axis=1)


def hue_steps(tints: Array) -> Array:
    """The same for their hues alone, which a shadow hardly changes."""
    return tint_steps(HUE_SCALE * tints[:, 1:] / (tints[:, :1] + HUE_SCALE / 10))


def line_weights(squares: Array) -> Array:
    """How much ink runs along each border."""
    to_the_right, below = _upright_line_weights(squares), _upright_line_weights(squares.transpose(1, 0, 3, 2, 4)).T
    return np.concatenate([to_the_right.ravel(), below.ravel()])


def _upright_line_weights(squares: Array) -> Array:
    """Of shape (9, 8): the ink between each cell and the one to its right."""
    sides = squares[:, :-1, CLEAR_OF_CORNERS, -LINE_REACH:], squares[:, 1:, CLEAR_OF_CORNERS, :LINE_REACH]
    across = np.median(np.concatenate(sides, 3) @ LUMA, 2)
    # Whatever lies between the backgrounds on either side is only the step from one to the other.
    darker, lighter = np.minimum(across[..., :1], across[..., -1:]), np.maximum(across[..., :1], across[..., -1:])
    ink = np.abs(across - across.clip(darker, lighter)).sum(2)
    return ink / (lighter[..., 0] + SHADOW_FLOOR)
