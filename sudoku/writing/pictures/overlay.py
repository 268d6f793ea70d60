"""What a puzzle's rules add to the picture of its grid."""

from collections.abc import Sequence
from typing import NamedTuple

from sudoku.grid import BOXES, Cells
from sudoku.writing.pictures.grid import CAGED_KEYPAD, CLOSE_KEYPAD, GREY, GridPicture
from sudoku.writing.pictures.shapes import Shape


class Overlay(NamedTuple):
    """Lengths are in cells, from the grid's top left corner. The defaults are those of a classic puzzle."""

    regions: Sequence[Sequence[int]] = BOXES
    ground: Sequence[Shape] = ()  # the shading of cells
    under: Sequence[Shape] = ()  # the grid's lines
    over: Sequence[Shape] = ()
    reach: float = 0  # of the clues outside the grid
    sentences: Sequence[str] = ()
    names_cells: bool = False  # whether the sentences do, so that the grid needs coordinates
    has_cages: bool = False  # whose totals are small, so that the cells must be larger

    def draw(
        self, picture: GridPicture, givens: Cells, shown: Cells, shaded: Sequence[int] = (), shade: str = GREY
    ) -> None:
        if self.over:  # any candidates are to keep clear of those marks
            picture.keypad = CAGED_KEYPAD if self.has_cages else CLOSE_KEYPAD
        picture.add(self.ground)
        picture.shade(shaded, shade)
        picture.add(self.under)
        picture.lines(self.regions)
        picture.add(self.over)
        picture.digits(givens, shown)
